// What both halves must agree on: the messages, and how a player moves.

void(vector angles) makevectors = #1;
void(entity e, vector where) setorigin = #2;
void(entity e, string name) setmodel = #3;
void(entity e, vector low, vector high) setsize = #4;
entity() spawn = #14;
void(entity e) remove = #15;
string(string name) precache_model = #20;
float(float a, float b) min = #94;
float(float a, float b) max = #95;
void(entity player) runstandardplayerphysics = #347;

const float MOVETYPE_WALK = 3, SOLID_TRIGGER = 1, SOLID_SLIDEBOX = 3, FL_CLIENT = 8, FL_ONGROUND = 512;
const float BUTTON_JUMP = 2;
const vector PLAYER_MINS = '-16 -16 -24', PLAYER_MAXS = '16 16 32', PLAYER_EYE = '0 0 22';

// An entity's bytes start with its kind and its SendFlags.
enum { KIND_PLAYER, KIND_COIN };
enumflags { SEND_MOTION, SEND_SCORE };
// An event's start with one of these.
enum { EVENT_COIN_TAKEN };

// The engine puts one move in these.
float input_timelength, input_buttons;
vector input_angles, input_movevalues;

.float fuel; // from 0 to 1

// MovePlayer runs one move. The server runs each once; the client runs again those still on their way there.
void() MovePlayer = {
	if (self.flags & FL_ONGROUND) {
		self.fuel = min(self.fuel + input_timelength, 1);
	} else if ((input_buttons & BUTTON_JUMP) && self.fuel > 0) {
		self.fuel = max(self.fuel - input_timelength / 1.5, 0);
		self.velocity_z += 900 * input_timelength;
	}
	runstandardplayerphysics(self);
};

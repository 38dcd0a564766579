// The client's half: it predicts the jet pack, animates the coins, and draws the view and the display.

string(float f) ftos = #26;
void(vector where, vector direction, float color, float count) particle = #48;
float(float radians) sin = #60;
string(string a, string b) strcat = #115;
void(string name) localsound = #177;
void() clearscene = #300;
void(float mask) addentities = #301;
float(float property, ...) setproperty = #303;
void() renderscene = #304;
void(vector where, float radius, vector color) dynamiclight_add = #305;
vector(vector where) project = #311;
void(vector at, vector size, vector color, float alpha) drawfill = #323;
void(vector at, string text, vector size, vector color, float alpha) drawstring = #326;
float(float move) getinputstate = #345;
void(string name, string types, ...) sendevent = #359;
float() readbyte = #360;
float() readshort = #362;
float() readcoord = #364;
float() readfloat = #367;

const float MASK_ENGINE = 1, MASK_OURS = 4, RF_EXTERNALMODEL = 2, IE_KEYDOWN = 0, VF_ORIGIN = 11, VF_DRAWCROSSHAIR = 21;
const string COIN_MODEL = "progs/quaddama.mdl";

// The engine keeps these up to date.
float player_localentnum, servercommandframe, clientcommandframe;
.float entnum, drawmask, renderflags;
.float() predraw;

// The state that the server last sent.
.vector sent_origin, sent_velocity, sent_angles;
.float sent_fuel, sent_flags;

entity me;
vector taken_at;
float taken_until;

vector() ReadExactly = { vector v; v_x = readfloat(); v_y = readfloat(); v_z = readfloat(); return v; };
vector() ReadPoint = { vector v; v_x = readcoord(); v_y = readcoord(); v_z = readcoord(); return v; };

// PlacePlayer starts from the server's word. For our own player it then runs the moves that the server had yet to see.
float() PlacePlayer = {
	self.velocity = self.sent_velocity;
	self.angles = self.sent_angles;
	self.fuel = self.sent_fuel;
	self.flags = self.sent_flags;
	setorigin(self, self.sent_origin);
	if (self != me)
		return 0;
	for (float move = servercommandframe + 1; move <= clientcommandframe; move++) {
		if (getinputstate(move))
			MovePlayer();
	}
	if (!(self.flags & FL_ONGROUND) && (input_buttons & BUTTON_JUMP) && self.fuel > 0)
		dynamiclight_add(self.origin, 220, '1 0.6 0.2');
	return 0;
};

void(float isnew, float changed) ReadPlayer = {
	if (isnew) {
		setmodel(self, "progs/player.mdl");
		self.solid = SOLID_SLIDEBOX;
		setsize(self, PLAYER_MINS, PLAYER_MAXS);
		self.movetype = MOVETYPE_WALK;
		self.view_ofs = PLAYER_EYE;
		self.colormap = self.entnum;
		self.predraw = PlacePlayer;
		if (self.entnum == player_localentnum) {
			me = self;
			self.renderflags = RF_EXTERNALMODEL;
		}
	}
	if (changed & SEND_MOTION) {
		self.sent_origin = ReadExactly();
		self.sent_velocity = ReadExactly();
		self.sent_angles = ReadExactly();
		self.sent_fuel = readfloat();
		self.sent_flags = readshort();
	}
	if (changed & SEND_SCORE)
		self.frags = readshort();
};

float() PlaceCoin = {
	self.origin = self.sent_origin + '0 0 4' * sin(3 * time + self.entnum) - '0 0 16';
	self.angles_y = 120 * time;
	return 0;
};

void(float isnew) CSQC_Ent_Update = {
	float kind = readbyte();
	float changed = readbyte();
	self.drawmask = MASK_OURS;
	if (kind == KIND_PLAYER) {
		ReadPlayer(isnew, changed);
	} else {
		setmodel(self, COIN_MODEL);
		self.sent_origin = ReadPoint();
		self.predraw = PlaceCoin;
	}
};

void() CSQC_Ent_Remove = {
	if (self == me)
		me = world;
	remove(self);
};

void() CSQC_Parse_Event = {
	if (readbyte() == EVENT_COIN_TAKEN) {
		taken_at = ReadPoint();
		taken_until = time + 1;
		particle(taken_at, '0 0 2', 110, 60);
		localsound("items/health1.wav");
	}
};

float(float kind, float key, float character, float device) CSQC_InputEvent = {
	if (kind != IE_KEYDOWN || key != 'h')
		return 0;
	sendevent("Home", "");
	return 1; // whatever H is bound to does not happen
};

void(float width, float height, float playing) CSQC_UpdateView = {
	clearscene();
	addentities(MASK_ENGINE | MASK_OURS); // this runs each predraw
	if (me)
		setproperty(VF_ORIGIN, me.origin + PLAYER_EYE);
	setproperty(VF_DRAWCROSSHAIR, 1);
	renderscene();

	vector corner = [width / 2 - 64, height - 20, 0];
	drawfill(corner - '2 2 0', '132 12 0', '0 0 0', 0.6);
	drawfill(corner, [128 * me.fuel, 8, 0], '1 0.6 0.2', 1);
	drawstring(corner - '0 14 0', strcat("coins ", ftos(me.frags)), '8 8 0', '1 1 1', 1);
	drawstring(corner + '80 -14 0', "H home", '8 8 0', '1 1 1', 0.6);

	vector label = project(taken_at + '0 0 24' * (time - taken_until + 1));
	if (time < taken_until && label_z > 0)
		drawstring(label, "+1", '16 16 0', '1 1 0.4', taken_until - time);
};

void(float level, string engine, float version) CSQC_Init = { precache_model(COIN_MODEL); };

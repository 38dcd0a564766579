// The least game that the host's tests need, for the conformance suite's maps.
#include "../../../conformance/testdata/lib/system.qc"

float() random = #7;
void(entity e, string text) stuffcmd = #21;
void(entity e, ...) sprint = #24;
void(float to, float value) WriteByte = #52;
float luck, counted;
.vector shadercolor;
.float shaderparm9, projector_fov;
.string projector;
var void() error_now; // null, so that calling it is an error

float FL_JUMPRELEASED = 4096;

void() main = {};
void() StartFrame = { luck = random(); };
void() ClientKill = {};
void() ClientConnect = {};
void() ClientDisconnect = { self.modelindex = 0; self.solid = SOLID_NOT; };
void() SetNewParms = { parm1 = 100; };
void() SetChangeParms = { parm1 = self.health; };
void() worldspawn = { precache_model("progs/player.mdl"); };
void() info_station = {};
void() info_player_start = {};

// The slab goes up and down, off to one side of the flat ground.
void() reverse = { self.velocity = self.velocity * -1; self.nextthink = self.ltime + 2; };
void() func_shape = {
	if (self.targetname != "slab") return;
	self.solid = SOLID_BSP; self.movetype = MOVE_PUSH;
	setmodel(self, self.model);
	setorigin(self, '-1200 -600 20');
	self.velocity = '0 0 50'; self.think = reverse; self.nextthink = self.ltime + 2;
};

void() PutClientInServer = {
	self.classname = "player"; self.health = parm1; self.view_ofs = '0 0 22';
	self.movetype = MOVE_WALK; self.solid = SOLID_SLIDEBOX; self.flags = FL_CLIENT;
	setmodel(self, "progs/player.mdl");
	setsize(self, '-16 -16 -24', '16 16 32');
	if (mapname == "cf_yard")
		setorigin(self, '-1400 -800 25' - '0 34 0' * ((self.colormap - 1) & 3) + '10 0 0' * ((self.colormap - 1) & 12));
	else
		setorigin(self, '-90 -90 32' + '0 40 0' * ((self.colormap - 1) & 3) + '10 0 0' * ((self.colormap - 1) & 12));
};

// Swimming and jumping follow the stock game's rules, which a predicting client expects.
void() climb_out = {
	local vector from, ahead;
	makevectors(self.angles);
	ahead = v_forward * 24; ahead_z = 0;
	from = self.origin + '0 0 8';
	traceline(from, from + ahead, 1, self);
	if (trace_fraction == 1) return;
	self.movedir = trace_plane_normal * -50;
	from_z = from_z + 24;
	traceline(from, from + ahead, 1, self);
	if (trace_fraction < 1) return;
	self.flags = (self.flags | FL_WATERJUMP) - (self.flags & FL_JUMPRELEASED);
	self.velocity_z = 225; self.teleport_time = time + 2;
};

void() PlayerPreThink = {
	if (self.waterlevel && !(self.flags & FL_WATERJUMP))
		self.velocity = self.velocity - 0.8 * self.waterlevel * frametime * self.velocity;
	if (self.waterlevel == 2) climb_out();
	if (!self.button2) self.flags = self.flags | FL_JUMPRELEASED;
	else if (self.flags & FL_WATERJUMP) return;
	else if (self.waterlevel >= 2) self.velocity_z = 100;
	else if ((self.flags & FL_ONGROUND) && (self.flags & FL_JUMPRELEASED)) {
		self.flags = self.flags - FL_ONGROUND - FL_JUMPRELEASED;
		self.velocity_z = self.velocity_z + 270;
	}
};

void(vector where) carry = { setorigin(self, where); self.velocity = '0 0 0'; };

void() PlayerPostThink = {
	local float i;
	local entity e;
	switch (self.impulse) {
	case 13: error_now(); break;
	case 20: carry('-570 -800 25'); break;  // before the stairs
	case 21: carry('1200 0 105'); break;    // in the pool
	case 22: carry(find(world, targetname, "slab").origin + '0 0 40'); break;
	case 23: self.velocity = '0 200 200'; self.flags = self.flags - (self.flags & FL_ONGROUND); break;
	case 24: stuffcmd(self, "fov 50; alias a \"bind w kill\"; a; password x; screenshot; save s; quit; echo done\n"); break;
	case 25: counted = counted + 1; sprint(self, "<", ftos(counted), ">"); break;
	case 30: WriteByte(2, 30); changelevel("gone"); break; // the tally, to all
	case 27: changelevel("cf_cell"); break;
	case 28: sprint(self, "$got", "$key", "!"); break;
	case 29: self.health = 0; localcmd("restart\n"); break;
	case 62: stuffcmd(self, "cl_bob 0.5; bind w +use; seta mods_own 1\n"); localcmd("fov 70; mods_own 2\n"); break;
	case 61: // a monster
		e = spawn(); e.flags = 32; e.health = 10; e.takedamage = 2; e.solid = SOLID_SLIDEBOX;
		setsize(e, '-16 -16 -24', '16 16 32'); setorigin(e, self.origin + '200 10 0');
		break;
	case 26: // a crowd, all of it moving
		for (i = 0; i < 600; i = i + 1) {
			e = spawn();
			setmodel(e, "progs/player.mdl");
			setorigin(e, self.origin + '0.3 0.2 0.1' * i);
			e.movetype = MOVE_NOCLIP; e.velocity = '3 5 1'; e.avelocity = '0 90 0';
		}
	}
	self.impulse = 0;
};

void(float value) tell_all = { WriteByte(2, value); };

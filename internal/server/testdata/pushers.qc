// Things for the tests of pushers, which impulses make on cf_yard's flat ground.
void() main = {};
void() StartFrame = {};
void() PlayerPreThink = {};
void() ClientKill = {};
void() ClientConnect = {};
void() ClientDisconnect = {};
void() SetNewParms = {};
void() SetChangeParms = {};
void() info_station = {};
void() info_player_start = {};
void() worldspawn = { precache_model("progs/player.mdl"); };
void() PutClientInServer = { self.health = 100; };

string slab;
void() func_shape = { if (self.targetname == "slab") slab = self.model; };

void() count = { self.frags = self.frags + 1; };

entity(string class, vector where) pusher = {
	local entity e = spawn();
	e.classname = class; e.solid = SOLID_BSP; e.movetype = MOVE_PUSH; e.blocked = count;
	setmodel(e, slab);
	setorigin(e, where);
	return e;
};

void(vector where, float motion) rider = {
	local entity e = spawn();
	e.classname = "rider"; e.solid = SOLID_SLIDEBOX; e.movetype = motion;
	setsize(e, '-16 -16 -24', '16 16 32');
	setorigin(e, where);
};

void() start_door = {
	self.velocity = '0 0 1';
	if (self.enemy) self.enemy.nextthink = self.enemy.ltime + 0.001;
};

void() PlayerPostThink = {
	local entity e;
	if (self.impulse == 1) {
		e = pusher("lift", '-1200 -800 100');
		e.think = count; e.nextthink = 9999;
		rider('-1220 -800 140', MOVE_STEP);
		rider('-1180 -800 140', MOVE_TOSS);
	} else if (self.impulse == 2) {
		e = spawn();
		e.classname = "sensor"; e.solid = SOLID_TRIGGER; e.touch = count;
		setsize(e, '-32 -32 -32', '32 32 32');
		setorigin(e, '-1200 -800 100');
	} else if (self.impulse == 3) {
		pusher("door", '-1200 -800 50').think = start_door;
		pusher("door", '-1200 -800 100').think = start_door;
		pusher("door", '-1200 -800 150').think = start_door;
	}
	self.impulse = 0;
};

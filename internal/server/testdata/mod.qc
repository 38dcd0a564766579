// What the re-release and the big mods ask of an engine. Each impulse tries one thing.
void(...) bprint = #23;
void(entity e, float channel, string name, float volume, float attenuation) sound = #8;
void(float to, float value) WriteByte = #52;
void(float to, string text) WriteString = #58;
void(float distance) movetogoal = #67;
void(vector where, float to) multicast = #82;
float(string name) checkextension = #99;
float(string name) particleeffectnum = #335;
void(string s) only_declared = #9000;
void(string s) only_for_clients = #9001;
void(entity e, float colors) setcolor = #401;
void(float index, float type, string name) globalstat = #233;
float(float distance, vector goal) walkpathtogoal = #0:ex_walkpathtogoal;
float() finaleFinished = #0:ex_finaleFinished;
void(entity e, string text, float count) prompt = #0:ex_prompt;
void(entity e, string text, float impulse) promptchoice = #0:ex_promptchoice;
float(entity bot, vector where) bot_movetopoint = #0:ex_bot_movetopoint;
void(vector low, vector high, float color, float seconds, float hidden) draw_bounds = #0:ex_draw_bounds;
#ifdef FIRST_EDITION
void(entity e, ...) centerprint = #90;
#else
void(vector from, vector low, vector high, vector to, float filter, entity mover) tracebox = #90;
#endif

float has_particles, result, arrived, waves;
var vector autocvar_tint = '1 0.5 0';

void() main = {};
void() StartFrame = {
#ifdef RESTLESS
	if (cvar("scratch3"))
		localcmd("restless\n");
#endif
};
void() PlayerPreThink = {};
void() SetNewParms = {};
void() SetChangeParms = {};
void() ClientConnect = {};
void() ClientDisconnect = {};
void() ClientKill = {};
void() info_station = {};
void() info_player_start = {};
void() func_shape = {};
void(vector size, float scores) CSQC_DrawHud = { only_for_clients("x"); };

void() worldspawn = {
	local float i;
	has_particles = checkextension("FTE_SV_POINTPARTICLES");
#ifdef RESTLESS
	if (cvar("scratch2"))
		localcmd("map cf_cell\nmap cf_cell\n");
	else
		localcmd("sv_gravity 100\n");
#endif
#ifdef UPDATED
	precache_model("progs/mark.spr");
#endif
	precache_model("progs/player.mdl");
	precache_sound("missing.wav");
	globalstat(20, 2, "waves");
	for (i = 0; i < cvar("scratch1"); i++) {
		entity e = spawn();
		setmodel(e, "progs/player.mdl");
		setorigin(e, '100 0 60');
	}
};

void() PutClientInServer = {
	self.health = 100; self.movetype = MOVE_WALK; self.flags = FL_CLIENT; self.solid = SOLID_SLIDEBOX;
	setmodel(self, "progs/player.mdl");
	setsize(self, '-16 -16 -24', '16 16 32');
	setorigin(self, find(world, classname, "info_player_start").origin);
	if (!self.origin) setorigin(self, '0 0 30');
};

// As the re-release's monsters do, it falls back on movetogoal.
void() pursue = {
	self.nextthink = time + 0.1;
	self.enemy = self.goalentity = nextent(world);
	result = cvar("scratch2") ? 0 : walkpathtogoal(16, self.enemy.origin);
	if (result != 4) movetogoal(16);
	if (vlen(self.enemy.origin - self.origin) < 80 && !arrived) arrived = time;
};
void() monster_walker = {
	self.solid = SOLID_SLIDEBOX; self.movetype = MOVE_STEP; self.flags = FL_MONSTER; self.yaw_speed = 45;
	if (cvar("scratch3")) setsize(self, '-32 -32 -24', '32 32 64'); else setsize(self, '-16 -16 -24', '16 16 32');
	droptofloor();
	self.think = pursue; self.nextthink = time + 0.5;
};
void() func_door = { self.solid = SOLID_BSP; self.movetype = MOVE_PUSH; setmodel(self, self.model); };

void() PlayerPostThink = {
	local float impulse = self.impulse;
	local entity e;
	self.impulse = 0;
	if (has_particles) particleeffectnum("smoke");
	if (impulse == 40) bot_movetopoint(self, '0 0 0');
	if (impulse == 41) setorigin(find(world, classname, "func_door"), '0 0 200');
	if (impulse == 42) { prompt(self, "$ask", 2); promptchoice(self, "$red", 101); promptchoice(self, "Blue", 102); }
	if (impulse > 100) setcolor(self, impulse == 101 ? 68 : 221);
	if (impulse == 43) { WriteByte(2, 31); WriteString(2, "$ask"); }
	if (impulse == 44) result = finaleFinished();
	if (impulse == 45) {
#ifdef FIRST_EDITION
		centerprint(self, "$took", "$red", "2");
#else
		tracebox('0 0 100', '-16 -16 -24', '16 16 32', '0 0 -100', 1, self);
		result = trace_endpos_z;
#endif
	}
	if (impulse == 46) { // a crate that is no brush shoves the player
		e = spawn(); e.solid = SOLID_BBOX; e.movetype = MOVE_PUSH; e.velocity = '50 0 0'; e.nextthink = 1; e.think = main;
		setsize(e, '-16 -16 -16', '16 16 16');
		setorigin(e, self.origin - '40 0 0');
	}
	if (impulse == 47) { sound(self, 1, "missing.wav", 1, 1); sound(self, 2, "never.wav", 1, 1); waves = 7; }
	if (impulse == 49) draw_bounds('0 0 0', '1 2 4', 251, 0.5, 1);
	if (impulse == 48) { // an event, and then something that any client can read
		WriteByte(4, 83); WriteByte(4, 1); multicast('0 0 0', 3);
		WriteByte(4, 28); msg_entity = self; multicast('0 0 0', 6);
	}
};

void(float count, string name) CSEv_Order_fs = { bprint(ftos(count), " of ", name, "\n"); };

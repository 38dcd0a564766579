// A small game for the server's tests. Impulses make things happen.
float() random = #7;
void(entity e, float channel, string name, float volume, float attenuation) sound = #8;
void(...) error = #10;
entity() checkclient = #17;
void(entity e, string text) stuffcmd = #21;
void(...) bprint = #23;
void(float style, string pattern) lightstyle = #35;
void(float to, float value) WriteByte = #52;
void(float to, string text) WriteString = #58;
void(float distance) movetogoal = #67;
void(entity e, ...) centerprint = #73;
void(float index, float type, .float field) clientstat = #232;
void(entity e, string line) clientcommand = #440;
void(entity e, ...) ex_sprint = #0;

.float alpha, scale, mana;
var float autocvar_test_bonus = 5;
float visits;

void() main = {};
void() StartFrame = {};
void() PlayerPreThink = {};
void() info_station = {};
void() func_shape = {};
void() info_player_start = {};

void() worldspawn = {
	local float i;
	local entity e;
	precache_model("progs/player.mdl");
	precache_sound("misc/h2ohit1.wav");
	precache_sound("demon/dland2.wav");
	lightstyle(1, "az");
	clientstat(40, 2, mana);
	for (i = 0; i < cvar("scratch1"); i = i + 1) {
		e = spawn();
		setmodel(e, "progs/player.mdl");
		makestatic(e);
	}
};

void() SetNewParms = { parm1 = 100; };
void() SetChangeParms = { parm1 = self.health; };
void() ClientConnect = { bprint(self.netname, " joined\n"); };
void() ClientDisconnect = { bprint(self.netname, " left\n"); };
void() ClientKill = { self.health = 0; self.frags = self.frags - 1; };

entity(entity e, vector where) body = {
	setmodel(e, "progs/player.mdl");
	setsize(e, '-16 -16 -24', '16 16 32');
	e.solid = SOLID_SLIDEBOX;
	setorigin(e, where);
	return e;
};

void() PutClientInServer = {
	self.classname = "player"; self.health = parm1; self.view_ofs = '0 0 22';
	self.movetype = MOVE_WALK; self.flags = FL_CLIENT;
	body(self, '-90 -130 30' + '0 40 0' * self.colormap);
};

void() expire = { remove(self); };
void() ring = { sound(self, 1, "misc/h2ohit1.wav", 1, 1); };
void() hunt = {
	self.nextthink = time + 0.1;
	self.frame = (self.frame + 1) & 7;
	if (!self.enemy) self.enemy = self.goalentity = checkclient();
	if (self.enemy) movetogoal(8);
};

void() PlayerPostThink = {
	local entity e;
	local float i, impulse;
	impulse = self.impulse;
	self.impulse = 0;
	if (self.button0 && random() < 0.1) {
		e = spawn();
		setmodel(e, "progs/player.mdl");
		setsize(e, '0 0 0', '0 0 0');
		setorigin(e, self.origin);
		e.owner = self; e.solid = SOLID_BBOX; e.movetype = MOVE_BOUNCE; e.touch = ring;
		e.velocity = '300 0 0' * random() + '0 300 0' * random() + '0 0 200';
		e.think = expire; e.nextthink = time + 0.5;
		e.netname = ftos(time);
	}
	if (impulse == 20) {
		e = body(spawn(), '90 90 25');
		e.classname = "monster"; e.movetype = MOVE_STEP; e.flags = FL_MONSTER; e.yaw_speed = 30;
		e.think = hunt; e.nextthink = time + 0.1;
		e.message = "a \"quote\", a \\ and a\nbreak";
	}
	if (impulse == 21) { self.health = self.health - 30; serverflags = serverflags + 1; visits = 1; changelevel("cf_cell"); }
	if (impulse == 22) error("impulse ", ftos(impulse), " is fatal");
	if (impulse == 23) {
		e = body(spawn(), '10.3 20 60');
		e.frame = 300; e.alpha = 0.5; e.scale = 2; e.angles = '0 10 0';
	}
	if (impulse == 24) {
		centerprint(self, "a", "b"); ex_sprint(self, "by name"); stuffcmd(self, "bf\n"); lightstyle(2, "q");
		WriteByte(2, 27); ring(); self.mana = autocvar_test_bonus / 2;
	}
	if (impulse == 25) for (i = 0; i < 400; i = i + 1) { e = body(spawn(), '120 0 60' - '0.5 0 0' * i); e.solid = SOLID_NOT; }
	if (impulse == 26) for (i = 0; i < 9000; i = i + 1) centerprint(self, "far too much");
	if (impulse == 27) while (1) WriteString(2, "for ever");
	if (impulse == 28) precache_sound("late.wav");
	if (impulse == 29) { e = spawn(); e.movetype = 77; }
	if (impulse == 30) while (1) spawn();
};

#ifdef FILTER
void(string line) SV_ParseClientCommand = { if (line == "magic") self.health = 7; else clientcommand(self, line); };
#endif

// Logic that does as a map's keys say. It has no loops, so that no key can make it slow.
void(entity e, float channel, string name, float volume, float attenuation) sound = #8;
void(float style, string pattern) lightstyle = #35;
void(float distance) movetogoal = #67;
void(vector where, string name, float volume, float attenuation) ambientsound = #74;

.float alpha, scale, gravity, light_lev, style, speed;

void() main = {};
void() StartFrame = {};
void() PlayerPreThink = {};
void() PlayerPostThink = {};
void() ClientKill = {};
void() ClientConnect = {};
void() ClientDisconnect = {};
void() SetNewParms = {};
void() SetChangeParms = {};
void() info_player_start = {};
void() worldspawn = { precache_model("progs/player.mdl"); precache_sound("a.wav"); };

void() PutClientInServer = {
	self.health = 100; self.movetype = MOVE_WALK; self.solid = SOLID_SLIDEBOX; self.flags = FL_CLIENT;
	setmodel(self, "progs/player.mdl");
	setsize(self, '-16 -16 -24', '16 16 32');
	setorigin(self, find(world, classname, "info_player_start").origin);
};

void() ring = { sound(self, 1, "a.wav", 1, 1); };
void() expire = { remove(self); };
void() walk = { self.nextthink = time + 0.01; movetogoal(self.speed); };

void() thing = {
	if (self.model)
		setmodel(self, precache_model(self.model));
	else
		setsize(self, self.mins, self.maxs);
};
void() monster = { thing(); droptofloor(); };
void() light = {
	lightstyle(self.style, self.message);
	ambientsound(self.origin, "a.wav", self.light_lev, self.speed);
	thing();
	makestatic(self);
};

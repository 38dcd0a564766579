// The tests find a line by the name after its @.
#include "../../../../conformance/testdata/lib/system.qc"

float LIMIT = 3;
float total, primes[3] = {2, 3, 5};
var float tally[2];
.float wounds;
var void() nothing;

void() main = {};
void() StartFrame = {};
void() ClientKill = {};
void() ClientConnect = {};
void() ClientDisconnect = {};
void() SetNewParms = {};
void() SetChangeParms = {};
void() PlayerPreThink = {};
void() PlayerPostThink = {};
void() info_player_start = {};
void() worldspawn = {
	precache_model("progs/player.mdl"); // @world
};
void() PutClientInServer = {
	self.classname = "player";
	self.health = 100;
	self.solid = SOLID_SLIDEBOX;
	setsize(self, '-16 -16 -24', '16 16 32');
	setorigin(self, '0 0 24');
};

float(float n) factorial = {
	if (n < 2) // @test
		return 1; // @base
	return n * factorial(n - 1); // @recurse
};

float(float a, float b) add = {
	return a + b; // @add
};

float(float count) sum = {
	local float i, s;
	s = 0; // @zero
	for (i = 0; i < count; i++) // @for
		s = add( // @call
			s + 1,
			i * 2);
	// @blank
	total = s; // @total
	return s; // @result
};

void(float n) countdown = {
	do {
		n--; // @count
	} while (n > 0);
};

void(entity victim, float damage) hurt = {
	victim.health -= damage; // @hurt
	victim.wounds += 1; // @wound
};

void(string excuse) crash = {
	nothing(); // @crash
};

void() forever = {
	while (1) total++;
};

void() bite = {
	hurt(nextent(world), 7); // @bite
	self.nextthink = time + 1;
};

void() monster_flea = {
	self.think = bite;
	self.nextthink = time + 1;
};

void() item_arrow = {
	self.movetype = MOVE_NOCLIP;
	self.velocity = '72 0 0';
};

void() sprung = {
	total = 1; // @sprung
};

void() walk = {
	local entity trap, walker;
	trap = spawn();
	trap.solid = SOLID_TRIGGER;
	trap.touch = sprung;
	setorigin(trap, '200 0 0');
	setsize(trap, '-50 -50 -50', '50 50 50');
	self = walker = spawn();
	walker.solid = SOLID_SLIDEBOX;
	walker.flags = FL_FLY;
	setorigin(walker, '200 0 20');
	walkmove(0, 1); // @walk
};

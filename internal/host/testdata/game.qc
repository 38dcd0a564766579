// The least game that the host's tests need: a player who stands on the conformance suite's flat ground.
#include "../../../conformance/testdata/lib/system.qc"

float() random = #7;
float luck;
var void() error_now; // null, so that impulse 13 is an error

void() main = {};
void() StartFrame = { luck = random(); };
void() PlayerPreThink = {};
void() PlayerPostThink = { if (self.impulse == 13) error_now(); };
void() ClientKill = {};
void() ClientConnect = {};
void() ClientDisconnect = {};
void() SetNewParms = { parm1 = 100; };
void() SetChangeParms = { parm1 = self.health; };
void() worldspawn = {};
void() info_station = {};
void() info_player_start = {};
void() func_shape = {};

void() PutClientInServer = {
	self.health = parm1;
	self.movetype = MOVE_WALK;
	self.solid = SOLID_SLIDEBOX;
	self.view_ofs = '0 0 22';
	setsize(self, '-16 -16 -24', '16 16 32');
	if (mapname == "cf_yard")
		setorigin(self, '-1400 -800 25');
	else
		setorigin(self, '0 0 32');
};

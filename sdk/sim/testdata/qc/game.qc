#include "../../../../conformance/testdata/lib/system.qc"

.float charge;
float total;

void() worldspawn = {};
void() info_player_start = {};
void() drain = { total = total + self.charge; self.charge = 0; };
void() battery = { self.use = drain; };

void() main = {};
void() StartFrame = {};
void() PlayerPreThink = {};
void() PlayerPostThink = {};
void() ClientKill = {};
void() ClientConnect = {};
void() PutClientInServer = {};
void() ClientDisconnect = {};
void() SetNewParms = {};
void() SetChangeParms = {};

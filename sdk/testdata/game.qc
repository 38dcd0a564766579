#include "../../conformance/testdata/lib/system.qc"

void(string s, ...) debug = #25;
string(string s, float n, vector v) repeat = #0;

void() worldspawn = { debug(repeat("ho", 2, '0 0 1')); };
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

// A status bar that says what it is told. With FULL, a view that has FTEQW's definitions.
#ifdef FULL
entity self, other, world;
float time, cltime, player_localentnum;
vector v_forward, v_right, v_up;
.float modelindex, entnum, drawmask, frame;
.vector origin;
void(vector a) makevectors = #1;
void(entity e, string m) setmodel = #3;
entity() spawn = #14;
void(vector from, vector to, float filter, entity pass) traceline = #16;
string(float f) ftos = #26;
string(vector v) vtos = #27;
vector trace_endpos;
#else
#pragma noref 1
#include "../../../conformance/testdata/lib/system.qc"
#endif
#pragma noref 1
void(...) print = #339;
vector(string name) drawgetimagesize = #318;
void(vector at, string picture, vector size, vector color, float alpha) drawpic = #322;
void(vector at, vector size, vector color, float alpha) drawfill = #323;
void(float x, float y, float w, float h) drawsetcliparea = #324;
float(string text, float colors, vector size) stringwidth = #327;
float(float stat, ...) getstatf = #331;
string(float stat) getstats = #332;
string(float player, string key) getplayerkeyvalue = #348;
void(string name) registercommand = #352;
void() clearscene = #300;
void(entity e) addentity = #302;
float(float property, ...) setproperty = #303;
void() renderscene = #304;
vector(vector v) unproject = #310;
vector(vector v) project = #311;
void() absent = #9000;
var float autocvar_hud_width = 10;
var float autocvar_hud_fault;

void(float level, string engine, float version) CSQC_Init = {
	print("init ", engine, " ", vtos(drawgetimagesize("gfx/conback.lmp")), "\n");
	registercommand("report");
};
void() CSQC_Shutdown = { print("shutdown\n"); };
float(string line) CSQC_ConsoleCommand = {
	print(line, ": ", ftos(getstatf(0)), " ", ftos(getstatf(40)), " ", ftos(getstatf(41, 24, 3)));
	print(" ", getstats(42), " ", getplayerkeyvalue(-1, "name"));
	print(" ", ftos(stringwidth("\x02abc", 1, '16 16 0')), "\n");
	return 1;
};
float(float kind, float key, float character, float device) CSQC_InputEvent = {
	print("input ", ftos(kind), " ", ftos(key), "\n");
	return 1;
};

#ifdef FULL
entity prop;
void(float width, float height, float playing) CSQC_UpdateView = {
	clearscene();
	setproperty(7, '20 10 0', '200 100 0');
	setproperty(11, '0 0 50');
	setproperty(15, '0 90 0');
	setproperty(8, '90 90 0');
	if (!prop) {
		prop = spawn();
		setmodel(prop, "progs/player.mdl");
		prop.origin = '50 100 50';
		makevectors('90 0 0');
		traceline('0 0 50', '0 0 50' + v_forward * 100, 0, world);
		print("seen at ", vtos(project(prop.origin)), ", back ", vtos(unproject('170 60 100')), ", floor ", ftos(trace_endpos_z * 32), "\n");
	}
	addentity(prop);
	renderscene();
	drawfill('0 0 0', '8 8 0', '1 0 1', 1);
};
#else
void(vector size, float scores) CSQC_DrawHud = {
	if (autocvar_hud_fault == 1) absent();
	while (autocvar_hud_fault == 2) drawfill('0 0 0', '0 0 0', '0 0 0', 0);
	drawsetcliparea(0, 0, size_x, size_y - 5);
	drawfill([size_x - autocvar_hud_width, size_y - 20, 0], [autocvar_hud_width, 20, 0], '1 0 1', 1);
	drawpic('0 0 0', "gfx/missing.lmp", '8 8 0', '1 1 1', 1);
};
#endif

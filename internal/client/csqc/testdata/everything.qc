// Calls the client's builtins with operands that an event gives. With HUD it is a status bar, and otherwise a whole view.
entity self, other, world;
float time, input_timelength, input_buttons, clientcommandframe;
vector v_forward, v_right, v_up, input_angles, input_movevalues, trace_endpos;
entity trace_ent;
.float modelindex, entnum, drawmask, frame, skin, colormap, effects, alpha, scale, solid, movetype, flags, gravity, nextthink;
.vector origin, angles, velocity, mins, maxs, view_ofs;
.string model;
.void() think, predraw;
var float autocvar_size = 8;

void(...) makevectors = #1, setorigin = #2, setmodel = #3, setsize = #4, sound = #8;
entity(...) spawn = #14, find = #18, nextent = #47, findfloat = #98;
void(...) remove = #15, traceline = #16, precache_sound = #19, precache_model = #20, pointcontents = #41, localcmd = #46, particle = #48;
void(...) cvar_set = #72, tracebox = #90, localsound = #177, getmodelindex = #200, setmodelindex = #333, wasfreed = #353, vectorvectors = #432;
void(...) clearscene = #300, addentities = #301, addentity = #302, setproperty = #303, renderscene = #304, dynamiclight_add = #305;
void(...) getproperty = #309, unproject = #310, project = #311, iscachedpic = #316, precache_pic = #317, drawgetimagesize = #318;
void(...) drawcharacter = #320, drawrawstring = #321, drawpic = #322, drawfill = #323, drawsetcliparea = #324, drawresetcliparea = #325;
void(...) drawstring = #326, stringwidth = #327, drawsubpic = #328, getstati = #330, getstatf = #331, getstats = #332, cprint = #338, print = #339;
void(...) keynumtostring = #340, stringtokeynum = #341, getkeybind = #342, setcursormode = #343, getinputstate = #345, runstandardplayerphysics = #347;
void(...) getplayerkeyvalue = #348, isdemo = #349, isserver = #350, registercommand = #352, serverkey = #354, sendevent = #359, getplayerkeyfloat = #0;
float() readbyte = #360, readchar = #361, readshort = #362, readlong = #363, readcoord = #364, readangle = #365, readfloat = #367, readentitynum = #368;
string(...) readstring = #366, cvar_string = #448;

float a, b, c;
vector u, v, w;
string text;
entity prop;

vector() ReadVector = { vector r; r_x = readfloat(); r_y = readfloat(); r_z = readfloat(); return r; };

void() CSQC_Parse_Event = {
	a = readfloat(); b = readfloat(); c = readfloat();
	u = ReadVector(); v = ReadVector(); w = ReadVector();
	text = readstring();
	sendevent("Tell", "fvse", a, u, text, prop);
};

void() CSQC_Init = {
	print(cvar_string("password"));
	registercommand("report"); registercommand("+showscores");
	localcmd("report 1\n");
};

float(string line) CSQC_ConsoleCommand = { cprint(line); cvar_set("size", "8"); return 1; };
float(float kind, float key) CSQC_InputEvent = { keynumtostring(a); stringtokeynum(text); getkeybind(key); setcursormode(b); return 1; };
float(string line) CSQC_Parse_CenterPrint = { return a; };
float(float armor, float blood) CSQC_Parse_Damage = { sound(prop, a, "a.wav", b, c); localsound(text); precache_sound(text); return b; };
void() CSQC_Input_Frame = { input_angles = v; input_movevalues = w; input_buttons = a; };
void() CSQC_Shutdown = { remove(prop); wasfreed(prop); };

#ifdef HUD
void(vector size, float scores) CSQC_DrawHud = {
	drawsetcliparea(u_x, u_y, a * 20, b * 90);
	drawfill(u, v, w, c); drawcharacter(u, a, v, w, c); drawrawstring(u, text, v, w, c); drawpic(u, text, v, w, c);
	drawresetcliparea();
	precache_pic("gfx/conback.lmp", b); iscachedpic(text); drawgetimagesize(text);
	drawsubpic(u, v, "gfx/conback.lmp", w, '2 1 0', '1 1 1', c);
};
void(vector size, float scores) CSQC_DrawScores = {
	drawstring(u, text, v * autocvar_size, w, c); stringwidth(text, a, v);
	getstati(a); getstatf(a, b, c); getstats(a); isdemo(); isserver(); serverkey("map");
	getplayerkeyvalue(c - 2, "topcolor_rgb"); getplayerkeyfloat(c - 1, "frags");
};
#else
void() Think = { particle(u, v, a, b); makevectors(v); vectorvectors(w); };

void(float isnew) CSQC_Ent_Update = {
	prop = self;
	self.frame = readbyte(); self.skin = readchar(); self.effects = readshort(); self.flags = readlong();
	self.view_ofs_z = readcoord(); self.angles_y = readangle(); self.colormap = readentitynum();
	self.drawmask = 4; self.solid = self.movetype = 3; self.alpha = self.scale = self.gravity = c; self.velocity = w;
	self.think = self.predraw = Think; self.nextthink = time;
	setmodel(self, "progs/player.mdl"); setsize(self, '0 0 0' - v, v); setorigin(self, u);
};
void() CSQC_Ent_Remove = { remove(self); };

void() CSQC_WorldLoaded = {
	entity e = spawn();
	precache_model(text); getmodelindex("progs/mark.spr"); setmodelindex(e, c - 2);
	e.solid = b - 2; e.drawmask = 4; e.frame = a; e.angles = v;
	setorigin(e, w);
	find(world, model, text); findfloat(nextent(world), frame, a);
};

void(float width, float height, float playing) CSQC_UpdateView = {
	traceline(u, w, c, prop); tracebox(u, '0 0 0' - v, v, w, c, world); pointcontents(u);
	getinputstate(clientcommandframe - c); runstandardplayerphysics(prop);
	clearscene(); addentities(7); addentity(prop); dynamiclight_add(u, a, w);
	setproperty(a, u, v); setproperty(203, b * 20); setproperty(15, v); getproperty(a); project(w); unproject(w);
	renderscene();
	drawstring(u, text, v, w, c);
};
#endif

// The server's half: players with jet packs, and coins to fly to.

void(vector from, vector to, float filter, entity mover) traceline = #16;
entity(entity after, .string field, string value) find = #18;
void(float style, string pattern) lightstyle = #35;
void(float to, float value) WriteByte = #52;
void(float to, float value) WriteShort = #54;
void(float to, float value) WriteCoord = #56;
void(vector where, float to) multicast = #82;
void(float to, float value) WriteFloat = #280;

const float MSG_MULTICAST = 4, MSG_ENTITY = 5, MULTICAST_ALL_R = 3, SVC_CGAMEPACKET = 83;

.float(entity viewer, float changed) SendEntity;
.float SendFlags;

// What a prediction starts from must be exact, so it goes as floats.
void(vector v) WriteExactly = { WriteFloat(MSG_ENTITY, v_x); WriteFloat(MSG_ENTITY, v_y); WriteFloat(MSG_ENTITY, v_z); };
void(float to, vector v) WritePoint = { WriteCoord(to, v_x); WriteCoord(to, v_y); WriteCoord(to, v_z); };

float(entity viewer, float changed) SendPlayer = {
	WriteByte(MSG_ENTITY, KIND_PLAYER);
	WriteByte(MSG_ENTITY, changed & 255);
	if (changed & SEND_MOTION) {
		WriteExactly(self.origin);
		WriteExactly(self.velocity);
		WriteExactly(self.angles);
		WriteFloat(MSG_ENTITY, self.fuel);
		WriteShort(MSG_ENTITY, self.flags);
	}
	if (changed & SEND_SCORE)
		WriteShort(MSG_ENTITY, self.frags);
	return 1;
};

void() SV_RunClientCommand = {
	MovePlayer();
	self.SendFlags |= SEND_MOTION;
};

// A coin is sent once. Its bobbing and spinning cost no bytes.
float(entity viewer, float changed) SendCoin = {
	if (!self.solid)
		return 0; // the client's copy is removed
	WriteByte(MSG_ENTITY, KIND_COIN);
	WriteByte(MSG_ENTITY, changed & 255);
	WritePoint(MSG_ENTITY, self.origin);
	return 1;
};

void() ShowCoin = {
	self.solid = SOLID_TRIGGER;
	setorigin(self, self.origin);
};

void() TakeCoin = {
	if (!(other.flags & FL_CLIENT))
		return;
	other.frags += 1;
	other.SendFlags |= SEND_SCORE;

	WriteByte(MSG_MULTICAST, SVC_CGAMEPACKET);
	WriteByte(MSG_MULTICAST, EVENT_COIN_TAKEN);
	WritePoint(MSG_MULTICAST, self.origin);
	multicast(self.origin, MULTICAST_ALL_R);

	self.solid = 0;
	self.SendFlags |= SEND_MOTION;
	self.think = ShowCoin;
	self.nextthink = time + 10;
};

// The coins climb in a spiral round the start.
void() info_player_start = {
	for (float i = 0; i < 12; i++) {
		makevectors(self.angles + '0 30 0' * i);
		traceline(self.origin, self.origin + v_forward * 200 + '0 0 12' * i, 1, world);
		entity coin = spawn();
		setsize(coin, '-12 -12 -12', '12 12 12');
		coin.solid = SOLID_TRIGGER;
		coin.touch = TakeCoin;
		coin.SendEntity = SendCoin;
		setorigin(coin, self.origin + (trace_endpos - self.origin) * 0.8);
	}
};

void() PutClientInServer = {
	entity start = find(world, classname, "info_player_start");
	setmodel(self, "progs/player.mdl");
	setsize(self, PLAYER_MINS, PLAYER_MAXS);
	self.health = 100;
	self.movetype = MOVETYPE_WALK;
	self.solid = SOLID_SLIDEBOX;
	self.flags = FL_CLIENT;
	self.view_ofs = PLAYER_EYE;
	self.velocity = '0 0 0';
	self.angles = start.angles;
	self.fixangle = 1;
	self.SendEntity = SendPlayer;
	self.SendFlags |= SEND_MOTION;
	setorigin(self, start.origin + '0 0 60' * (self.colormap - 1) + '0 0 1');
};

// The client asks for this with sendevent("Home", "").
void() CSEv_Home = { PutClientInServer(); };

void() ClientDisconnect = {
	self.SendEntity = __NULL__;
	self.modelindex = self.solid = 0;
};

void() worldspawn = {
	precache_model("progs/player.mdl");
	lightstyle(0, "m");
};

void() ClientKill = { PutClientInServer(); };
void() main = {};
void() StartFrame = {};
void() PlayerPreThink = {};
void() PlayerPostThink = {};
void() ClientConnect = {};
void() SetNewParms = {};
void() SetChangeParms = {};

// The other things in the built-in game's first level are not part of this one.
#define IGNORE(class) void() class = { remove(self); };
IGNORE(ambient_drone) IGNORE(info_intermission) IGNORE(info_player_coop) IGNORE(light) IGNORE(light_flame_large_yellow)
IGNORE(trigger_changelevel) IGNORE(trigger_multiple) IGNORE(trigger_setskill)

package protocol

// Syntax describes a command that is only a list of numbers and texts.
type Syntax struct {
	Name string
	// Operands has a word for each: a letter, a colon and a name. The letter is b for a
	// byte, s a short, l a long, f a float, c a coordinate, a an angle, v a Varint and t a text.
	Operands string
}

const point = " c:x c:y c:z"

var syntaxes = map[Svc]Syntax{
	SvcNop: {"nop", ""}, SvcDisconnect: {"disconnect", ""}, SvcUpdateStat: {"stat", "b:stat l:value"},
	SvcVersion: {"version", "l:version"}, SvcSetView: {"view", "s:entity"}, SvcTime: {"time", "f:time"},
	SvcPrint: {"print", "t:text"}, SvcStuffText: {"stufftext", "t:text"}, SvcSetAngle: {"angles", "a:pitch a:yaw a:roll"},
	SvcLightStyle: {"lightstyle", "b:style t:pattern"}, SvcUpdateName: {"name", "b:player t:name"},
	SvcUpdateFrags: {"frags", "b:player s:frags"}, SvcStopSound: {"stopsound", "s:voice"},
	SvcUpdateColors: {"colors", "b:player b:colors"}, SvcParticle: {"particles", point + " b:dx b:dy b:dz b:count b:color"},
	SvcDamage: {"damage", "b:armor b:blood" + point}, SvcSetPause: {"pause", "b:paused"}, SvcSignonNum: {"signon", "b:stage"},
	SvcCenterPrint: {"centerprint", "t:text"}, SvcKilledMonster: {"killedmonster", ""}, SvcFoundSecret: {"foundsecret", ""},
	SvcIntermission: {"intermission", ""}, SvcFinale: {"finale", "t:text"}, SvcCDTrack: {"track", "b:track b:loop"},
	SvcSellScreen: {"sellscreen", ""}, SvcCutscene: {"cutscene", "t:text"}, SvcSkybox: {"skybox", "t:name"},
	SvcBonusFlash: {"flash", ""}, SvcFog: {"fog", "b:density b:red b:green b:blue s:time"}, SvcAchievement: {"achievement", "t:name"},
	SvcUpdatePing: {"ping", "b:player v:delay"}, SvcUpdateSocial: {"social", "b:player l:low l:high"},
	SvcUpdateVitals: {"vitals", "b:player v:health v:armor"}, SvcSequence: {"sequence", "v:move"},
	SvcLevelCompleted: {"levelcompleted", ""}, SvcBackToLobby: {"backtolobby", ""},
}

// SyntaxOf returns a command's, for tools that read messages without acting on them. next is
// what follows the opcode. It has no name if the command is unknown, or has a method of Reader.
func SyntaxOf(op Svc, next []byte) Syntax {
	if op != SvcTempEntity || len(next) == 0 {
		return syntaxes[op]
	}
	switch next[0] {
	case TELightning1, TELightning2, TELightning3, TEBeam:
		return Syntax{"effect", "b:kind s:entity" + point + " c:endx c:endy c:endz"}
	case TEExplosion2:
		return Syntax{"effect", "b:kind" + point + " b:color b:colors"}
	}
	return Syntax{"effect", "b:kind" + point}
}

// Number reads an operand of one of Syntax's kinds, other than a text.
func (r *Reader) Number(kind byte) float64 {
	switch kind {
	case 'b':
		return float64(r.Byte())
	case 's':
		return float64(r.Short())
	case 'l':
		return float64(r.Long())
	case 'f':
		return float64(r.Float())
	case 'v':
		return float64(r.Varint())
	case 'a':
		return float64(r.Angle())
	}
	return float64(r.Coord())
}

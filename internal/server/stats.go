package server

import (
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/server/snapshot"
	"github.com/temblor-engine/temblor/internal/vm"
)

const (
	typeInteger progs.Type = 8 // an extension of FTE's compiler
	// baseStats is how many stats every client has. The others travel as comments in stuffed text.
	baseStats = 32
)

// customStat is a player's field, or a global, that a mod's own HUD has asked to be told of.
type customStat struct {
	index, field int
	kind         progs.Type
	isGlobal     bool // and not a field
}

type statValue struct {
	number float64
	text   string
}

// clientStat is the builtin that asks for one.
func (l *level) clientStat(m *vm.Machine) {
	l.addStat(m.Int(0), progs.Type(m.Int(1)), int(int32(m.Word(2))), false)
}

func (l *level) globalStat(m *vm.Machine) {
	global, ok := m.Global(m.Text(2))
	if !ok {
		m.Failf("globalstat: there is no global %s", m.Text(2))
	}
	l.addStat(m.Int(0), progs.Type(m.Int(1)), global.Offset, true)
}

func (l *level) addStat(index int, kind progs.Type, field int, isGlobal bool) {
	words := kind.Words()
	if kind == progs.Vector {
		kind = progs.Float
	}
	// Those before the totals of secrets are in every frame already.
	if index < protocol.StatTotalSecrets || index+words > protocol.MaxStats || field < 0 || !isGlobal && field+words > len(l.VM.EntityWords(0)) ||
		!slices.Contains([]progs.Type{progs.String, progs.Float, progs.Entity, typeInteger}, kind) {
		return
	}
	for i := range words {
		l.stats = slices.DeleteFunc(l.stats, func(s customStat) bool {
			return s.index == index+i && (s.kind == progs.String) == (kind == progs.String)
		})
		l.stats = append(l.stats, customStat{index + i, field + i, kind, isGlobal})
	}
	slices.SortStableFunc(l.stats, func(a, b customStat) int { return a.index - b.index })
}

// writeStats tells a client of those that have changed. C: SV_WriteStats.
func (l *level) writeStats(c *client) {
	if c.stage < stageSpawned {
		return
	}
	for _, stat := range l.stats {
		words := l.Words(c.edict)
		if stat.isGlobal {
			words = l.VM.GlobalWords()
		}
		told := c.stats[stat.index]
		now, word := told, words[stat.field]
		switch stat.kind {
		case progs.String:
			now.text = l.VM.Lookup(vm.String(word))
		case progs.Float:
			now.number = float64(words.Float(stat.field))
		case progs.Entity:
			now.number = float64(l.VM.Number(vm.Entity(word)))
		default:
			now.number = float64(int32(word))
		}
		if now == told || now.number != now.number {
			continue
		}
		if c.stats == nil {
			c.stats = map[int]statValue{}
		}
		if stat.kind == progs.String {
			now.text = strings.Clone(now.text)
			stuff(c.out(), "//sts "+strconv.Itoa(stat.index)+` "`+strings.NewReplacer(`"`, "'", "\n", " ").Replace(now.text)+"\"\n")
		} else {
			writeNumberStat(c.out(), stat.index, now.number)
		}
		c.stats[stat.index] = now
	}
}

func writeNumberStat(out *protocol.Writer, index int, value float64) {
	whole := geom.ToInt(value)
	if float64(whole) == value && index < baseStats {
		snapshot.Stat(out, index, int(whole))
		return
	}
	out.Svc(protocol.SvcStuffText)
	out.Data = append(strconv.AppendInt(append(out.Data, "//st "...), int64(index), 10), ' ')
	if float64(whole) == value {
		out.Data = strconv.AppendInt(out.Data, int64(whole), 10)
	} else {
		out.Data = strconv.AppendFloat(out.Data, value, 'g', 6, 64)
	}
	out.Text("\n")
}

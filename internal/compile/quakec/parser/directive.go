package parser

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// directive obeys the line that follows a #.
func (p *preprocessor) directive(in *input, pos diag.Pos) {
	var name token
	if in.scan(&name, true); name.kind == tLineEnd {
		return
	}
	switch name.text {
	case "define":
		p.define(in)
	case "undef":
		macro, _ := in.word(true)
		delete(p.macros, macro)
	case "if", "ifdef", "ifndef":
		holds := p.test(in, name.text, pos)
		in.conditions = append(in.conditions, condition{pos: pos, wasTaken: holds})
		if in.skipLine(); !holds {
			p.skipGroups(in)
		}
		return
	case "else", "elif", "endif":
		if len(in.conditions) == 0 {
			p.messages.Errorf(pos, "this #%s has no #if", name.text)
		} else if !p.nextGroup(in, name.text, pos) {
			p.skipGroups(in)
			return
		}
	case "include":
		file, filePos := in.word(true)
		in.skipLine()
		p.include(filePos, file)
		return
	case "includelist", "endlist":
		in.isListing = name.text == "includelist"
		return
	case "output":
		file, _ := in.word(true)
		p.setOutput(file)
	case "error":
		p.messages.Errorf(pos, "#error %s", in.skipLine())
	case "warning", "message":
		p.messages.Warnf(pos, "%s", in.skipLine())
	case "pragma":
		p.pragma(in, pos)
	case "copyright": // fteqcc's note in the file's padding, which no engine reads
	default:
		p.messages.Errorf(pos, "#%s is no directive", name.text)
	}
	in.skipLine()
}

// nextGroup handles an #else, an #elif or an #endif, and reports whether the text after it is to be read.
func (p *preprocessor) nextGroup(in *input, directive string, pos diag.Pos) bool {
	open := &in.conditions[len(in.conditions)-1]
	if directive == "endif" {
		in.conditions = in.conditions[:len(in.conditions)-1]
		return true
	}
	if open.hadElse {
		p.messages.Errorf(pos, "this #%s comes after the #else of the #if on line %d", directive, open.pos.Line)
	}
	open.hadElse = directive == "else"
	if open.wasTaken {
		return false
	}
	open.wasTaken = open.hadElse || p.test(in, "if", pos)
	return open.wasTaken
}

// skipGroups passes lines, which need not be QuakeC, up to the group of the innermost #if that is to be read.
func (p *preprocessor) skipGroups(in *input) {
	for depth := 0; !in.atEnd(); {
		in.skipLine()
		if in.skipSpace(false); in.at(0) != '#' {
			continue
		}
		pos := in.pos()
		in.offset++
		in.skipSpace(true)
		start := in.offset
		for isNameByte(in.at(0)) {
			in.offset++
		}
		switch name := in.text[start:in.offset]; {
		case name == "if" || name == "ifdef" || name == "ifndef":
			depth++
		case name == "endif" && depth > 0:
			depth--
		case (name == "else" || name == "elif" || name == "endif") && depth == 0 && p.nextGroup(in, name, pos):
			in.skipLine()
			return
		}
	}
}

func (p *preprocessor) pragma(in *input, pos diag.Pos) {
	words := strings.FieldsFunc(in.skipLine(), func(r rune) bool { return strings.ContainsRune(" \t\"(),:", r) })
	word := func(i int) string {
		if i < len(words) {
			return words[i]
		}
		return ""
	}
	turn := func(setting ast.Settings, on bool) {
		if p.settings &^= setting; on {
			p.settings |= setting
		}
	}
	isOff := func(word string) bool { return word == "0" || word == "off" || word == "disable" }
	switch strings.ToLower(word(0)) {
	case "autoproto":
		turn(ast.AutoPrototype, !isOff(word(1)))
	case "noref":
		turn(ast.QuietUnused, !isOff(word(1)))
	case "once":
		p.once[in.file] = true
	case "progs_dat":
		p.setOutput(word(1))
	case "sourcefile":
		p.program.Modules = append(p.program.Modules, strings.ReplaceAll(word(1), `\`, "/"))
	case "warning":
		for i := 2; i < len(words); i++ {
			turn(warningSetting(words[i]), isOff(word(1)))
		}
	case "flag":
		for i := 2; i < len(words); i++ {
			setting, ok := flagSetting(words[i])
			if !ok && !isOff(word(1)) {
				p.messages.Errorf(pos, "the flag %s is not supported; lo, ifstring, iffloat and autoproto are", words[i])
			}
			turn(setting, !isOff(word(1)))
		}
	case "target":
		if target := strings.ToLower(word(1)); target != "id" && target != "q1" && target != "standard" && target != "vanilla" {
			p.messages.Warnf(pos, "the target %s is ignored: the output is always version 6, for every engine", word(1))
		}
	case "optimise", "optimize", "copyright", "keyword": // all change nothing that a program can see here
	default:
		p.messages.Warnf(pos, "#pragma %s is ignored", word(0))
	}
}

// warningSetting returns what silences our counterpart of an fteqcc warning, if we have one.
func warningSetting(code string) ast.Settings {
	return map[string]ast.Settings{
		"Q105": ast.QuietTooFewArguments, "Q106": ast.QuietAssignedConstant, "Q201": ast.QuietAssignmentAsTest,
		"Q203": ast.QuietNoResult, "Q205": ast.QuietNoEffect, "Q206": ast.QuietNoResult, "Q207": ast.QuietDuplicate,
		"Q302": ast.QuietUnused, "F314": ast.QuietFunctionType, "F317": ast.QuietStaleFrame, "F318": ast.QuietDuplicate,
	}[strings.ToUpper(code)]
}

func flagSetting(name string) (ast.Settings, bool) {
	setting, ok := map[string]ast.Settings{
		"lo": ast.ShortCircuit, "logicops": ast.ShortCircuit, "ifstring": ast.IfString, "iffloat": ast.IfFloat,
		"autoproto": ast.AutoPrototype, "ifvector": 0, "vectorlogic": 0, "kce": 0, "boundchecks": 0,
	}[strings.ToLower(name)]
	return setting, ok
}

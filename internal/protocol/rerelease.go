package protocol

import "fmt"

// The commands that the 2021 re-release adds. Its logic may write them by hand,
// and its demos hold them. id has published their numbers but not their operands,
// which are as FTEQW reads them. No engine is known to read the last four.
const (
	SvcUpdatePing     Svc = 46
	SvcUpdateSocial   Svc = 47
	SvcUpdateVitals   Svc = 48
	SvcLocalizedPrint Svc = 49
	SvcServerVars     Svc = 50
	SvcSequence       Svc = 51
	SvcAchievement    Svc = 52
	SvcLevelCompleted Svc = 54
	SvcBackToLobby    Svc = 55
	SvcLocalSound     Svc = 56
	SvcPrompt         Svc = 57

	SvcBotChat        Svc = 38
	SvcSpawnedMonster Svc = 39
	SvcSetViews       Svc = 45
	SvcChat           Svc = 53
)

// Texts reads the operands of SvcLocalizedPrint: a format and its arguments.
func (r *Reader) Texts() (parts []string) {
	for count := r.UShort(); count > 0 && r.More(); count-- {
		parts = append(parts, r.Text())
	}
	return parts
}

// SkipServerVars passes over the operands of SvcServerVars, which are for the re-release's own prediction.
func (r *Reader) SkipServerVars() error {
	const kinds = "bffffffbffbffb" // of the value that each bit announces
	present := r.Varint()
	if present>>len(kinds) != 0 {
		return fmt.Errorf("it has the unknown variables %#x", present>>len(kinds)<<len(kinds))
	}
	for bit := range len(kinds) {
		if present>>bit&1 != 0 {
			r.Number(kinds[bit])
		}
	}
	return nil
}

// Prompt is a question. One with no choices takes the last away.
type Prompt struct {
	Text    string
	Choices []Choice
}

// Choice is an answer, and the impulse that gives it.
type Choice struct {
	Text    string
	Impulse uint8
}

// Prompt reads the operands of SvcPrompt.
func (r *Reader) Prompt() (p Prompt) {
	count := r.Byte()
	if count > 0 {
		p.Text = r.Text()
	}
	for range count {
		p.Choices = append(p.Choices, Choice{r.Text(), uint8(r.Byte())})
	}
	return p
}

package hud

import (
	"math/bits"
	"strconv"

	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// Items that the mission packs add, or move to other bits.
const (
	hipnoticMjolnir   = 1 << 7
	hipnoticProximity = 1 << 16
	hipnoticLaser     = 1 << 23
	hipnoticWetsuit   = 1 << 24
	hipnoticShields   = 1 << 25

	rogueShells      = 1 << 7  // nails, rockets and cells follow
	rogueLavaNailgun = 1 << 12 // the other four powered weapons follow
	rogueArmor1      = 1 << 23
	rogueLavaNails   = 1 << 26 // two more kinds of ammunition follow
	rogueShield      = 1 << 29
	rogueAntigravity = 1 << 30
)

const (
	stockWeapons = 7
	grenadeSlot  = 4
	numSigils    = 4
	allSigils    = (1<<numSigils - 1) * protocol.ItemSigil1
)

// An icon is shown while the player has its item.
type icon struct {
	item uint32
	name string
}

// A weapon's pictures: carried, in hand, and then the flashes of one just picked up.
type looks [7]string

const (
	lookCarried = iota
	lookInHand
	lookFlash
)

func looksOf(stem string) (l looks) {
	l[lookCarried], l[lookInHand] = "inv_"+stem, "inv2_"+stem
	for i := range l[lookFlash:] {
		l[lookFlash+i] = "inva" + strconv.Itoa(i+1) + "_" + stem
	}
	return l
}

type slot struct {
	item    uint32
	looks   looks
	powered icon // Rogue's other mode of the weapon, shown only while in hand
}

// edition is what the status bar of Quake, or of one mission pack, has to show.
type edition struct {
	hipnotic, rogue bool
	slots           []slot
	keys, powerups  []icon
	ammo, armor     []icon // of each, the first that the player has is shown
	// Hipnotic's proximity gun shares the grenade launcher's slot.
	proximity, proximityInFront, grenadeInFront looks
}

// icons names consecutive items, starting with first.
func icons(first uint32, names ...string) (list []icon) {
	for i, name := range names {
		list = append(list, icon{first << i, name})
	}
	return list
}

func editionOf(files *vfs.FS) *edition {
	e := &edition{
		hipnotic: files.HasGame("hipnotic") || files.HasGame("quoth"), rogue: files.HasGame("rogue"),
		keys:     icons(protocol.ItemKey1, "sb_key1", "sb_key2"),
		powerups: icons(protocol.ItemInvisibility, "sb_invis", "sb_invuln", "sb_suit", "sb_quad"),
	}
	for i, stem := range [stockWeapons]string{"shotgun", "sshotgun", "nailgun", "snailgun", "rlaunch", "srlaunch", "lightng"} {
		e.slots = append(e.slots, slot{item: protocol.ItemShotgun << i, looks: looksOf(stem)})
	}
	shells, armor := uint32(protocol.ItemShells), uint32(protocol.ItemArmor1)
	if e.rogue {
		shells, armor = rogueShells, rogueArmor1
	}
	e.ammo = icons(shells, "sb_shells", "sb_nails", "sb_rocket", "sb_cells")
	e.armor = []icon{{armor << 2, "sb_armor3"}, {armor << 1, "sb_armor2"}, {armor, "sb_armor1"}}

	if e.hipnotic {
		e.slots = append(e.slots, slot{item: hipnoticLaser, looks: looksOf("laser")}, slot{item: hipnoticMjolnir, looks: looksOf("mjolnir")})
		e.proximity, e.proximityInFront, e.grenadeInFront = looksOf("prox"), looksOf("prox_gren"), looksOf("gren_prox")
		e.powerups = append(e.powerups, icon{hipnoticWetsuit, "sb_wsuit"}, icon{hipnoticShields, "sb_eshld"})
	}
	if e.rogue {
		for i, powered := range icons(rogueLavaNailgun, "r_lava", "r_superlava", "r_gren", "r_multirock", "r_plasma") {
			e.slots[2+i].powered = powered
		}
		// Rogue's art has the last two under each other's names.
		e.ammo = append(e.ammo, icons(rogueLavaNails, "r_ammolava", "r_ammomulti", "r_ammoplasma")...)
		e.powerups = append(e.powerups, icon{rogueShield, "r_shield1"}, icon{rogueAntigravity, "r_agrav1"})
	}
	return e
}

// weapon is one that the player carries, as it looks now.
type weapon struct {
	slot   int
	pic    *canvas.Picture
	inHand bool
}

func (h *HUD) inHand(item uint32) bool {
	return uint32(h.status.Stats[protocol.StatActiveWeapon]) == item
}

// since returns the seconds for which the player has had an item.
func (h *HUD) since(item uint32) float64 {
	return h.status.Time - h.status.ItemTimes[bits.TrailingZeros32(item)]
}

// look returns the index of a weapon's picture: it flashes ten times in its first second.
func (h *HUD) look(item uint32) int {
	if age := h.since(item); age >= 0 && age < 1 {
		return lookFlash + int(age*10)%(len(looks{})-lookFlash)
	}
	if h.inHand(item) {
		return lookInHand
	}
	return lookCarried
}

// carried returns the player's weapons. The list lasts until the next call.
func (h *HUD) carried() []weapon {
	h.weapons = h.weapons[:0]
	e := h.edition
	for i := range e.slots {
		item, pictures := e.slots[i].item, &e.slots[i].looks
		if i == grenadeSlot && e.hipnotic && h.has(hipnoticProximity) {
			switch {
			case !h.has(item):
				item, pictures = hipnoticProximity, &e.proximity
			case h.look(item) == lookCarried:
				item, pictures = hipnoticProximity, &e.proximityInFront
			default:
				pictures = &e.grenadeInFront
			}
		}
		if powered := e.slots[i].powered; powered.item != 0 && h.inHand(powered.item) {
			h.weapons = append(h.weapons, weapon{i, h.Pic(powered.name), true})
		} else if h.has(item) {
			h.weapons = append(h.weapons, weapon{i, h.Pic(pictures[h.look(item)]), h.inHand(item)})
		}
	}
	return h.weapons
}

func (h *HUD) firstOf(list []icon) *canvas.Picture {
	for _, i := range list {
		if h.has(i.item) {
			return h.Pic(i.name)
		}
	}
	return nil
}

// armor returns the armour's icon and points, and whether to show them in red.
func (h *HUD) armor() (pic *canvas.Picture, points int, red bool) {
	if h.has(protocol.ItemInvulnerability) {
		return h.Pic("disc"), 666, true
	}
	points = h.stat(protocol.StatArmor)
	return h.firstOf(h.edition.armor), points, points <= lowHealth
}

func (h *HUD) face() *canvas.Picture {
	switch {
	case h.has(protocol.ItemInvisibility) && h.has(protocol.ItemInvulnerability):
		return h.Pic("face_inv2")
	case h.has(protocol.ItemQuad):
		return h.Pic("face_quad")
	case h.has(protocol.ItemInvisibility):
		return h.Pic("face_invis")
	case h.has(protocol.ItemInvulnerability):
		return h.Pic("face_invul2")
	}
	faces := [...]string{"face5", "face4", "face3", "face2", "face1"}
	if h.status.Time <= h.status.PainUntil {
		faces = [...]string{"face_p5", "face_p4", "face_p3", "face_p2", "face_p1"}
	}
	return h.Pic(faces[min(max(h.stat(protocol.StatHealth)/20, 0), len(faces)-1)])
}

// inventoryBar returns the upper half of the classic bar. The other styles cut pieces from it.
func (h *HUD) inventoryBar() *canvas.Picture {
	switch {
	case !h.edition.rogue:
		return h.Pic("ibar")
	case h.stat(protocol.StatActiveWeapon) >= rogueLavaNailgun:
		return h.Pic("r_invbar1")
	}
	return h.Pic("r_invbar2")
}

// hasSigil reports whether the player has any of the runes, whose bits Rogue uses for other things.
func (h *HUD) hasSigil(items uint32) bool { return !h.edition.rogue && h.has(items) }

func (h *HUD) sigil(i int) *canvas.Picture {
	if !h.hasSigil(protocol.ItemSigil1 << i) {
		return nil
	}
	return h.Pic([numSigils]string{"sb_sigil1", "sb_sigil2", "sb_sigil3", "sb_sigil4"}[i])
}

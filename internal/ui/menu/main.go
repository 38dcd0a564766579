package menu

// OpenMain shows the main menu, in place of any other page.
func (m *Menu) OpenMain() {
	const pic = "gfx/mainmenu"
	m.Close()
	m.push(m.newPlaque(heading{"gfx/ttl_main", "MAIN"},
		entry{"SINGLE PLAYER", pic, 0, m.openSinglePlayer},
		entry{"MULTIPLAYER", pic, 1, m.openMultiplayer},
		entry{"OPTIONS", pic, 2, m.openOptions},
		entry{"MODS", m.addition("gfx/menumods", pic), 0, m.openMods},
		entry{"HELP", pic, 3, m.openHelp},
		entry{"QUIT", pic, 4, m.openQuit},
	))
}

func (m *Menu) openQuit() {
	if quit := func() { m.leave("quit") }; m.confirmQuit.Bool() {
		m.Ask("Quit the game?", quit)
	} else {
		quit()
	}
}

const singlePlayerPic = "gfx/sp_menu"

func (m *Menu) openSinglePlayer() {
	m.push(m.newPlaque(heading{"gfx/ttl_sgl", "SINGLE PLAYER"},
		entry{"NEW GAME", singlePlayerPic, 0, m.newGame},
		entry{"LOAD", singlePlayerPic, 1, m.openLoad},
		entry{"SAVE", singlePlayerPic, 2, m.openSave},
		entry{"LEVELS", m.addition("gfx/sp_maps", singlePlayerPic), 0, m.openLevels},
	))
}

func (m *Menu) newGame() {
	start := func() { m.playAlone("start") }
	if running, _ := m.Server(); running {
		m.Ask("Abandon this game for a new one?", start)
	} else {
		start()
	}
}

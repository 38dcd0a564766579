package material_test

func reloadTakes() map[string]func(*scene) { return nil }
func effectTakes() map[string]func(*scene) { return nil }

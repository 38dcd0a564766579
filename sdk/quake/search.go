package quake

// NextEnt returns the entity after e, or World after the last.
//
//quake:builtin 47 nextent
func NextEnt(e *Entity) *Entity { return engine().NextEnt(e) }

// Find returns the first entity after start whose string field has the value,
// or World. The field's name, such as "targetname", must be a constant.
//
//quake:builtin 18 find
func Find(start *Entity, field, value string) *Entity { return engine().Find(start, field, value) }

// FindRadius returns the solid entities whose centres lie within radius of
// origin, as a list linked through Chain and ending in World.
//
//quake:builtin 22 findradius
func FindRadius(origin Vec3, radius float32) *Entity { return engine().FindRadius(origin, radius) }

// CheckClient returns a player that Self might see, or World. It considers
// one player each tenth of a second.
//
//quake:builtin 17 checkclient
func CheckClient() *Entity { return engine().CheckClient() }

// Entities ranges over every entity but World.
func Entities() func(yield func(*Entity) bool) {
	return func(yield func(*Entity) bool) {
		for e := NextEnt(World); e != World && yield(e); {
			e = NextEnt(e)
		}
	}
}

// Matching ranges over the entities that [Find] finds.
func Matching(field, value string) func(yield func(*Entity) bool) {
	return func(yield func(*Entity) bool) {
		for e := Find(World, field, value); e != World && yield(e); {
			e = Find(e, field, value)
		}
	}
}

// Within ranges over the entities that [FindRadius] finds. It follows Chain,
// so another search in the loop's body changes what comes next.
func Within(origin Vec3, radius float32) func(yield func(*Entity) bool) {
	return func(yield func(*Entity) bool) {
		for e := FindRadius(origin, radius); e != World && yield(e); {
			e = e.Chain
		}
	}
}

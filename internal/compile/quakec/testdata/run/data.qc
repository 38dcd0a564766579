const float SIZE = 2 + 3;
float primes[SIZE] = {2, 3, 5, 7, 11};
vector path[3];
string names[] = {"zero", "one"};
var float changes = 4;
float twice(float x) { return 2 * x; }
float square(float x) { return x * x; }

typedef struct { string name; float damage; vector offset; float(float x) scale; } gun_t;
gun_t guns[2] = {{"axe", 20, '1 2 3', twice}, {"nail", 9, '0 0 16', square}};

.float ammo[3];
.vector aim;
.float(float x) rule;
.void(entity attacker, float damage) th_pain;
float pains;
void() flinch = { pains++; };

void() test = {
	local float i, sum;
	local entity e;
	for (i = 0; i < primes.length; i++) sum += primes[i];
	F(sum, 28);
	i = 1.75;
	F(primes[i], 3); // the fraction is dropped
	S(names[i], "one");
	for (i = 0; i < 3; i++) path[i] = '1 0 2' * i;
	i = 2;
	V(path[i], '2 0 4');
	changes *= 2;
	F(changes, 8);

	i = 1;
	gun_t gun = guns[i];
	S(gun.name, "nail");
	F(gun.scale(gun.damage) + guns[0].scale(guns[0].offset.z), 87);

	e = spawn();
	for (i = 0; i < 3; i++) e.ammo[i] = i * 10;
	i = 2;
	F(e.ammo[i] + e.ammo[1], 30);
	e.aim = '1 2 3';
	e.aim_y = 5;
	e.aim.z += 1;
	V(e.aim, '1 5 4');
	e.rule = square;
	F(e.rule(3), 9);
	F(e.rule == square, 1);
	e.rule = __NULL__;
	F(!e.rule, 1);
	e.th_pain = flinch; // a function may ignore its arguments
	e.th_pain(e, 3);
	F(pains + (e.th_pain == flinch), 2);
};

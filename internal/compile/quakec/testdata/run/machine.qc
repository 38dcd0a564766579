// no Go: it has no such things.
.float health2, armor;
.float shield = armor;
.float slots[2] = {health2, armor};
typedef struct { float id; entity owner; } item_t;
typedef struct { item_t items[3]; float count; } bag_t;
bag_t bags[2];
float *pointer;

float(entity e, .float field) read = { return e.field; };
item_t(item_t item) following = { item.id += 1; return item; };
float() wrapped = { return 1; };
__wrap float() wrapped = { return prior() + 10; };
float(float depth) unset = { local float kept; kept += 1; if (depth) return unset(depth - 1); return kept; };

#pragma flag enable lo
float calls;
float() counted = { calls++; return 1; };
float(float x) lazy = { return x && counted(); };
#pragma flag disable lo

void() truths = {
	local float zero, minus_zero;
	local string empty, never;
	zero = 0;
	minus_zero = zero * -1;
	empty = "";
	F(minus_zero ? 1 : 0, 1); // a branch tests bits
	F(!minus_zero ? 1 : 0, 1); // and ! compares
	F((minus_zero && zero == 0) ? 1 : 0, 0);
	F((empty ? 10 : 0) + (never ? 1 : 0), 10);
	F((!empty) + (empty == never), 2);
};

void() test = {
	local entity e = spawn();
	local float i = 1, j = 2;
	local vector v = '1 2 3';
	e.shield = 3;
	e.(slots[0]) = 4;
	F(read(e, slots[i]) * 10 + e.health2, 34);

	bags[i].items[j].id = 7;
	bags[0] = bags[i];
	F(following(bags[0].items[2]).id * 10 + bags[0].items[j].id, 87);
	F(bags[i].items[i].id, 0);

	F(v[i] + v[j], 5);
	v[j] = 9;
	v = v * v_x + v * v_y;
	V(v, '3 6 27');
	v = v * v_x; // the machine would overwrite v_x first
	V(v, '9 18 81');
	V(v ^ '1 2 1', '8 16 80');
	F((j << 3) + (-7 * i >> i) + (3 << j), 24);

	F(wrapped(), 11);
	F(unset(2) * 10 + unset(0), 31); // an unset local is zero, except in a recursive call
	F(lazy(0) + lazy(5) + calls * 10, 11);
	pointer = &e.armor;
	*pointer = 12;
	F(e.armor, 12);
	truths();
};

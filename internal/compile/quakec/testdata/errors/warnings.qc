float K = 1;
void(float a, float b) two = {};
float() f = {
	local float unused; // warning: unused is never used
	local float unset; // warning: unset is never set
	local float x;
	local float x; // warning: x is already declared on line 6
	x = unset && K; // warning: = binds tighter than &&
	x == 1; // warning: this has no effect; write = to assign
	f; // warning: this has no effect; add () to call it
	if (x = 2) K = 2; // warning: this assigns // warning: K is constant
	two(1); // warning: two takes 2 arguments, not 1
	self.think = two; // warning: think is a void(), and this is a void(float a, float b)
	later(); // warning: later is used before it is declared
	x = x -1 & 2; // warning: -1 is a negative number here
	if (x) return; // warning: f should return a float
}; // warning: f can end without returning a float
void() later = {};
void(float n) scopes = {
	if (n) { float a = 1; n = a; } else { float a = 2; n = a; }
	for (float i = 0; i < 2; i++) n++;
	for (float i = 0; i < 2; i++)
		for (float i = 0; i < 2; i++) n++; // warning: i is already declared on line 21, and is the same variable
	if (n) { float n = 1; } // warning: n is already declared on line 19
};
$frame a b a // warning: $a is already frame 0

#pragma warning disable Q302
#pragma autoproto
void() quiet = { local float unused; last(); };
void() last = {};

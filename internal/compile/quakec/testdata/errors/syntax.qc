void() a = {
	local float x;
	x = 1 // error: expected ";" here, before "x"
	x = (2 + ; // error: expected a value, found ";"
	x = $walk1; // error: $walk1 is in no $frame line
	x = 1.2.3; // error: 1.2.3 is not a number
	x = 2 @; // error: U+0040 '@' has no meaning
	if (x) ; ; else x = 1; // error: this else has no if
	asm { ADD_F x x x; } // error: asm is not supported
};
string s = "a\qb"; // error: \q is no escape
vector v = '1 2 3 4'; // error: more than three numbers
float 3; // error: expected a name, found "3"
class monster { }; // error: fteqcc's class is not supported
#frobnicate // error: #frobnicate is no directive
#endif // error: this #endif has no #if
#if 1 + // error: not an expression
#endif
#error stop here // error: #error stop here
#pragma flag enable cpriority // error: the flag cpriority is not supported
#define PAIR(a, b) a
float p = PAIR(1) 2; // error: the macro PAIR takes 2 arguments, not 1
void() unfinished = { // error: this { has no closing }

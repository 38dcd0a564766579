$cd id1/models/dog
$origin 0 0 24
$frame stand1 stand2
$frame run1.asc run2.asc // a comment
$frame stand1 last

float steps;
void() dog_run1 = [$run1.asc, dog_run2] { steps += 1; };
void() dog_run2 = [$run2.asc, dog_run1] { steps += 10; };

#define TWICE(x) ((x) * 2)
#define NAME(x) #x
#define JOIN(a, b) a##b
#define LONG 1 + \
	2
#if defined(TWICE) && !defined(MISSING) && 2 > 1
#define CHOSEN 1
#else
this isn't QuakeC
#define CHOSEN 2
#endif

void() test = {
	F($stand1 * 10 + $last, 5); // the first of two names wins, and the second still takes a number
	self = spawn();
	dog_run1();
	self.think();
	F(self.frame * 100 + steps, 311);
	F(self.think == dog_run1, 1);
	F(TWICE(TWICE(LONG)), 12);
	S(NAME(steps), "steps");
	F(JOIN(ste, ps) + CHOSEN, 12);
	S("a" "b\x41\{66}", "abAB");
};

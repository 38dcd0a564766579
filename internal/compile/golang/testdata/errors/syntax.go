package main

var a = ) // want 9: expected operand

"""Lexigons: two players lay hex tiles and trace words through them, racing to 30."""

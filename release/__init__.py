"""Makes and checks the packaged application. None of this ships in it."""

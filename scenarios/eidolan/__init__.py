"""Last Stand at Eidolan: a garrison holds a temple through waves of Daemons."""

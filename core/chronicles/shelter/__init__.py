"""Between Missions: the Shelter Phase, and the Shelter itself."""

# For the tests alone: an encoder of Draco, and models that other people wrote.
PACKAGES += draco assimp-testmodels

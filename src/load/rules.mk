EMBEDDED += src/load/materials/weather.json $(wildcard src/load/packages/*.json src/load/engines/*)

EMBEDDED += $(wildcard src/judge/suite/report/*)

# Installing, and the Debian package.
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
MAINTAINER ?= The touchstone project <touchstone@example.org>
.PHONY: install uninstall deb

root = $(DESTDIR)$(PREFIX)
share = $(root)/share

install: $(BUILD)/touchstone $(LIBRARY)
	umask 022; mkdir -p '$(root)/bin' '$(root)/include' '$(DESTDIR)$(LIBDIR)/pkgconfig' '$(share)/touchstone' \
		'$(share)/doc/touchstone' '$(share)/man/man1' '$(share)/bash-completion/completions'
	install -m 755 $< '$(root)/bin'
	install -m 644 src/api/touchstone.h '$(root)/include'
	install -m 644 src/program/touchstone.glsl src/program/touchstone.hlsl '$(share)/touchstone'
	install -m 644 $(LIBRARY) '$(DESTDIR)$(LIBDIR)'
	ln -sf $(notdir $(LIBRARY)) '$(DESTDIR)$(LIBDIR)/libtouchstone.so'
	umask 022; sed 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|' src/api/touchstone.pc.in \
		> '$(DESTDIR)$(LIBDIR)/pkgconfig/touchstone.pc'
	umask 022; $< help --format man > '$(share)/man/man1/touchstone.1'
	umask 022; $< help --format bash > '$(share)/bash-completion/completions/touchstone'
	umask 022; $< schema > '$(share)/touchstone/scene.schema.json'
	install -m 755 src/install/touchstone.sbatch '$(share)/touchstone'
	cp -R scenes '$(share)/touchstone'
	tar -C src --exclude node_modules --exclude rules.mk --exclude '*.d.ts' -cf - adapters | tar -C '$(share)/touchstone' --no-same-owner -xf -
	cp -R README.md CHANGELOG.md docs '$(share)/doc/touchstone'
	rm -f '$(share)/doc/touchstone/docs/images/'*.mk
	chmod -R u=rwX,go=rX '$(share)/touchstone' '$(share)/doc/touchstone'
	if [ -z '$(DESTDIR)' ] && [ "$$(id -u)" = 0 ]; then ldconfig; fi
	echo 'Installed in $(root).'

uninstall:
	rm -rf '$(root)/bin/touchstone' '$(root)/include/touchstone.h' '$(DESTDIR)$(LIBDIR)/$(notdir $(LIBRARY))' \
		'$(DESTDIR)$(LIBDIR)/libtouchstone.so' '$(DESTDIR)$(LIBDIR)/pkgconfig/touchstone.pc' '$(share)/touchstone' \
		'$(share)/doc/touchstone' '$(share)/man/man1/touchstone.1' '$(share)/bash-completion/completions/touchstone'

PACKAGES += dpkg-dev

deb: $(BUILD)/touchstone $(LIBRARY)
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb/debian/touchstone PREFIX=/usr LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH)
	sh src/install/deb.sh $(BUILD)/deb '$(VERSION)' '$(MAINTAINER)'

include src/install/windows/$(if $(filter windows,$(SYSTEM)),build,rules).mk

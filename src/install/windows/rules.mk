# `make windows`, from Linux. It builds the libraries, and then runs make again with mingw-w64, which reads build.mk.
.PHONY: windows windows-libraries
WINDOWS := $(BUILD)/windows
WINDOWS_PACKAGES := gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-posix cmake dpkg-dev python3 zip \
	libopenexr-dev spirv-headers

# Windows' own threads serve C. The C++ library of gcc 12 needs POSIX's.
mingw = $(strip $(shell command -v ccache) x86_64-w64-mingw32-$(1))
MAKE_WINDOWS = $(MAKE) BUILD=$(WINDOWS) CROSS=x86_64-w64-mingw32- CC='$(call mingw,gcc-win32)' PKG_CONFIG=false

windows-libraries:
	sh src/install/apt.sh $(WINDOWS_PACKAGES)
	$(MAKE) --silent -f src/install/windows/libraries.mk OUT=$(abspath $(WINDOWS))/libraries \
		CC='$(call mingw,gcc-win32)' CXX='$(call mingw,g++-posix)'

windows: windows-libraries
	+$(MAKE_WINDOWS) zip

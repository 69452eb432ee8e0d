$(BUILD)/mock-device$(EXE): $(call objects,plain,tests/device/mock.c) $(BUILD)/core.a
	$(call begin,link)
	$(LINK) $^ $(LDLIBS) -o $@

$(BUILD)/tests/device/test_calibrate$(EXE): | $(BUILD)/touchstone$(EXE) $(BUILD)/mock-device$(EXE)

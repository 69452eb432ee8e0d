# The pictures of artists.md.
ARTISTS := $(BUILD)/artists

.PHONY: docs-images-artists
docs-images:: docs-images-artists
docs-images-artists: $(BUILD)/touchstone tests/browser/node_modules/.package-lock.json
	rm -rf $(ARTISTS)
	$< new velvet -o $(ARTISTS)/velvet.json
	$< new silk -o $(ARTISTS)/silk.json
	$(BROWSER_RUN) tests/browser/screenshot.js $(ARTISTS)/velvet.json ../shared/data/gltf/GlamVelvetSofa.glb \
		docs/images/preview.png
	$< sweep $(ARTISTS)/silk.json --vary materials.silk.gloss=0:1:5 --vary 'materials.silk.color=#1f7a64,#c9a24b' \
		--size 200x170 -o docs/images/sweep.png

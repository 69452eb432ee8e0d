# The pictures of materials.md, gbuffer.md, fabric.md and packages.md.
CLOTH := materials.cloth
DRAPE = $(BUILD)/touchstone sweep docs/images/scenes/drape.json
FABRIC = $(DRAPE) --set $(CLOTH).type=fabric --set '$(CLOTH).albedo="\#2f5d8a"'
CLOSE_UP = $(DRAPE) --size 260x150 --set camera.fov=3.4 --set camera.target=[0.12,0.66,0]
SWATCH = $(BUILD)/touchstone sweep docs/images/scenes/swatch.json

.PHONY: docs-images-materials
docs-images:: docs-images-materials
docs-images-materials: $(BUILD)/touchstone
	for scene in fabrics weaves garment skin_and_eye snow; do \
		$< render scenes/$$scene.json --samples 16 -o docs/images/$$scene.png || exit; done
	$< render docs/images/scenes/materials.json -o docs/images/materials.png
	$< render docs/images/scenes/coats-and-glass.json -o docs/images/coats-and-glass.png
	$< sweep docs/images/scenes/gbuffer.json --vary gbuffer=float,packed96 -o docs/images/gbuffer.png
	$(DRAPE) --set '$(CLOTH).albedo=[0.01,0.02,0.08]' --set '$(CLOTH).sheen_color=[0.5,0.65,1]' --set $(CLOTH).specular=0 \
		--vary $(CLOTH).sheen_roughness=0.1,0.25,0.45,0.7,1 --title pbr -o docs/images/materials-sheen.png
	$(FABRIC) --set $(CLOTH).albedo=0.7 --set lights.key.direction=[1,-0.2,0.1] --set lights.key.shadow=false \
		--set lights.fill.intensity=0 --set lights.rim.intensity=0 --set ambient=0.02 \
		--vary $(CLOTH).wrap=0:1:5 --vary '$(CLOTH).scatter_color=#ffffff,#ff6040' --title fabric -o docs/images/fabric-wrap.png
	$(FABRIC) --set $(CLOTH).sheen=0.4 --vary $(CLOTH).roughness=0.2:1:5 --vary $(CLOTH).model=cotton,silk,ggx \
		--title fabric -o docs/images/fabric-models.png
	$(FABRIC) --set $(CLOTH).model=silk --set $(CLOTH).roughness=0.4 --vary $(CLOTH).sheen=0:0.8:5 --vary $(CLOTH).sheen_tint=0,1 \
		--title fabric -o docs/images/fabric-sheen.png
	$(FABRIC) --set $(CLOTH).model=silk --set $(CLOTH).roughness=0.6 --set $(CLOTH).sheen=0.8 --set $(CLOTH).albedo=0.03 \
		--vary $(CLOTH).shift=0,0.3,0.8,1.5,4 --vary $(CLOTH).thread_angle=0,90 --title fabric -o docs/images/fabric-threads.png
	$(FABRIC) --set $(CLOTH).model=ggx --set $(CLOTH).roughness=0.3 --vary $(CLOTH).anisotropy=0:1:5 \
		--title fabric -o docs/images/fabric-anisotropy.png
	$(SWATCH) --size 128x128 --set $(CLOTH).layers.0.weave=basket --vary $(CLOTH).layers.0.tiling=0.5,1,2,3,4 \
		--vary $(CLOTH).layers.0.strength=0.4,1 --title fabric -o docs/images/fabric-layers.png
	$(SWATCH) --set $(CLOTH).layers.0.color=0.4 --columns 6 \
		--vary $(CLOTH).layers.0.detail_map.pattern=pilling,slubs,stains,pulls,wrinkles,aging,stitches,holes,grain,pores,drifts \
		--title fabric -o docs/images/fabric-details.png
	$(CLOSE_UP) --set $(CLOTH).package=cotton --set $(CLOTH).color=[0.06,0.14,0.32] --vary $(CLOTH).wrinkles=0:1:3 --vary $(CLOTH).fuzz=0,1 \
		--title cotton -o docs/images/package-cotton.png
	$(CLOSE_UP) --set $(CLOTH).package=wool --vary $(CLOTH).weave=cable,rib_knit,jersey \
		--vary $(CLOTH).fuzz=0,1 --title wool -o docs/images/package-wool.png
	$(CLOSE_UP) --set $(CLOTH).package=silk --vary $(CLOTH).gloss=0:1:3 --vary $(CLOTH).slubs=0,1 \
		--title silk -o docs/images/package-silk.png
	$(CLOSE_UP) --set $(CLOTH).package=velvet --vary $(CLOTH).rim=0:1:3 --vary $(CLOTH).crush=0,1 \
		--title velvet -o docs/images/package-velvet.png
	$(CLOSE_UP) --set $(CLOTH).package=leather --vary $(CLOTH).polish=0:1:3 --vary $(CLOTH).grain=0,1 \
		--title leather -o docs/images/package-leather.png
	$< sweep scenes/skin_and_eye.json --size 160x120 --vary materials.skin.oil=0:1:5 \
		--vary 'materials.skin.color=#e3b9a3,#7a4e38' --title skin -o docs/images/package-skin.png
	$< sweep scenes/skin_and_eye.json --size 160x120 --set camera.position=[4.5,0.3,4.5] --set camera.target=[0,0,0.4] \
		--set camera.fov=6 --vary materials.eye.iris_depth=0:0.16:5 --vary materials.eye.pupil=0.25,0.55 \
		--title eye -o docs/images/package-eye.png
	for weather in wear wet snow; do \
		$(DRAPE) --set $(CLOTH).package=leather --set $(CLOTH).polish=0.3 --set $(CLOTH).wear_map.pattern=grunge \
			--vary $(CLOTH).$$weather=0:1:5 --title $$weather -o docs/images/package-$$weather.png || exit; done

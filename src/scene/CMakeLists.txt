find_package(nlohmann_json 3.11 REQUIRED)

tatter_library(scene
  SOURCES behavior_keys.cpp cloth_dials.cpp consistency.cpp content_keys.cpp describe.cpp
          documents.cpp encoding.cpp groups.cpp holders.cpp json_text.cpp load.cpp overrides.cpp
          paper_file.cpp paper_keys.cpp papers.cpp parse.cpp readers.cpp schema.cpp shape_keys.cpp
          state_keys.cpp values.cpp wording.cpp words.cpp woven_keys.cpp
          draft/cloth.cpp draft/hanging.cpp draft/library.cpp draft/wif.cpp draft/wif_text.cpp
          draft/wif_threads.cpp files.cpp weave_keys.cpp
          collider_keys.cpp datasheet.cpp derived.cpp fabrics.cpp lines.cpp summary.cpp unused_keys.cpp
          field_file.cpp field_keys.cpp field_paper.cpp field_sheets.cpp field_spec.cpp
          file_formats.cpp layout_keys.cpp
          share_text.cpp stage_file.cpp stage_keys.cpp
          pointer_keys.cpp state_table.cpp
          keyed.cpp keyframe_keys.cpp keyframes.cpp quality.cpp
          copies.cpp wrong_units.cpp
          ${CMAKE_CURRENT_BINARY_DIR}/presets.cpp
  USES tatter_color tatter_shape nlohmann_json::nlohmann_json)
if(NOT EMSCRIPTEN)
  find_package(ICU REQUIRED COMPONENTS uc)
  target_link_libraries(tatter_scene PRIVATE ICU::uc)
endif()
# Reading a scene takes no time to speak of, and optimising the JSON library does.
target_compile_options(tatter_scene PRIVATE $<$<CONFIG:Release>:-O1>)

# tatter_preset(FILE [CAPTION]) builds a file of presets/ into the program.
function(tatter_preset file)
  cmake_path(GET file STEM name)
  string(REGEX MATCH "[a-z]+$" format ${file})
  string(MAKE_C_IDENTIFIER preset_${name} symbol)
  tatter_embed(tatter_scene ${symbol} ${PROJECT_SOURCE_DIR}/presets/${file})
  set(declarations "${declarations}extern const std::string_view ${symbol};\n" PARENT_SCOPE)
  set(entries "${entries}{\"${name}\", Format::${format}, embedded::${symbol}, \"${ARGN}\"},\n"
      PARENT_SCOPE)
endfunction()

tatter_preset(denim.tatter)
tatter_preset(denim-maul.tatter)
tatter_preset(denim-hole.tatter)
tatter_preset(denim-edge.tatter)
tatter_preset(crumple-ball.tatter)
tatter_preset(falling-leaves.tatter)
tatter_preset(flag.tatter)
tatter_preset(fold-while-hanging.tatter)
tatter_preset(hover-card.tatter)
tatter_preset(post-a-stamp.tatter)
tatter_preset(slow-tear.tatter)
tatter_preset(tear-in-two.tatter)
tatter_preset(tear-off.tatter)

tatter_preset(denim-twill.wif "A length of new denim hangs, and is torn down the middle.")
tatter_preset(herringbone.wif "A herringbone tweed hangs, and is torn.")
tatter_preset(plain.wif "A gingham in plain weave hangs, and is torn.")
tatter_preset(satin.wif "A striped satin hangs, and is torn.")
tatter_preset(twill.wif "A tartan in 2/2 twill hangs, and is torn.")

tatter_preset(blank-sheet.paper "A plain sheet to start from.")
tatter_preset(crumpled-note.paper "A shopping list is crushed and opens again.")
tatter_preset(flying-note.paper "A small note tumbles through the air.")
tatter_preset(hanging-poster.paper "A poster ripples in a draught.")
tatter_preset(hero-peel.paper "A glossy card peels up at one corner.")
tatter_preset(letter-fold.paper "A letter folds in three, and keeps its creases.")
tatter_preset(page-flip.paper "A page of a book turns over.")
tatter_preset(paper-ribbon.paper "A long banner hangs down and pools on the floor.")
tatter_preset(paper-roll.paper "A roll of newsprint pays out and runs down.")
tatter_preset(photo-print.paper "A glossy print, gently bowed. --image puts your picture on it.")
tatter_preset(pinned-sheet.paper "A notice hangs by its top edge, and billows.")
tatter_preset(postage-stamp.paper "A perforated stamp peels away.")
tatter_preset(receipt-unroll.paper "A till receipt unrolls.")
tatter_preset(settled-sheet.paper "A ticket lies not quite flat.")
tatter_preset(toilet-roll.paper "A roll pays out, and its panels fold into a pile.")
tatter_preset(typed-note.paper "A flat page of text to start from.")
tatter_preset(vintage-note.paper "An aged cutting with torn edges lifts a corner.")
tatter_preset(washed-letter.paper "A verse on a watercolour wash, with deckled edges.")

tatter_preset(field-accordion.field)
tatter_preset(field-book.field)
tatter_preset(field-colonnade.field)
tatter_preset(field-fan.field)
tatter_preset(field-pile.field)
tatter_preset(field-rack.field)
tatter_preset(field-ring.field)
tatter_preset(field-sheet.field)
tatter_preset(field-spill.field)
tatter_preset(field-spread.field)
tatter_preset(field-sweep.field)
tatter_preset(field-wall.field)

tatter_preset(stage-archive.stage)
tatter_preset(stage-cloister.stage)
tatter_preset(stage-nave.stage)
tatter_preset(stage-procession.stage)
tatter_preset(stage-ribbon.stage)
tatter_preset(stage-threshold.stage)
configure_file(presets.cpp.in presets.cpp @ONLY)

tatter_library(color SOURCES color.cpp)

# Everything that builds, tests and runs Marey, without root. See docs/install.md.
name: marey
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cmake
  - make
  - pkg-config
  - ffmpeg=*=gpl* # the builds that have x264
  - cairo
  - pango
  - libpng
  - zlib
  - libdeflate
  - yaml
  - sleef
  - sdl2
  # pkg-config follows Cairo's and Pango's dependencies, whose descriptions are in these.
  - expat
  - freetype
  - glib
  - harfbuzz
  - xorg-xorgproto
  - font-inter
  - font-ttf-dejavu
  # For the tests.
  - cmocka
  - poppler
  - python
  - numpy

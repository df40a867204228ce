/** Sets `PROJECT_SOURCES` in a Makefile one folder down, so that info.yaml has the only list of the sources. */
export const MAKE_SOURCES = String.raw`# The Verilog files are those that info.yaml lists.
SRC_DIR = ../src
PROJECT_SOURCES := $(shell tr -d '\042\047\015' < ../info.yaml | sed -n 's/^ *- *\([^ ]*\.s*v\)\( .*\)*$$/\1/p')`;

#!/bin/sh
# Makes a worksheet: for each game of a file, the diagram just before its winning move.
# Usage: sh examples/worksheet.sh games.plank
set -eu
plank convert --to json "$1" |
    jq -c 'select(.moves[-1].mark == "#") | del(.moves[-1], .result, .tags.Result)' |
    plank render

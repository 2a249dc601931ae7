#!/bin/sh
# Keeps each input, where a test asks for that.
cat >> "${HOOK_LOG:-/dev/null}"

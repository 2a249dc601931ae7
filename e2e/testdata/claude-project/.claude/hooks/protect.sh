#!/bin/sh
if grep -Eq '"file_path":"[^"]*Generated|"tool_name":"WebFetch"'; then
	echo "Generated files and the web are off limits." >&2
	exit 2
fi

#!/bin/sh
# Sets up llama.cpp and a small model in DIR, for the opt-in test against a real model server:
#
#     eval "$(scripts/setup-real-model.sh DIR)"
#
# Needs micromamba and about 10 GB. MODEL names the Hugging Face model.
# Finished steps are skipped, so a second run only prints the paths. To serve the model by hand:
#
#     "$CC4U_LLAMA_SERVER" -m "$CC4U_LLAMA_MODEL" -c 8192 --jinja --chat-template-file "$CC4U_LLAMA_TEMPLATE"
#
# CC4U_LLAMA_TEMPLATE is set only for SmolLM2, whose own chat template has no tools.
set -eu

if [ $# -ne 1 ]; then
	echo "usage: $0 DIR" >&2
	exit 2
fi
if ! command -v micromamba >/dev/null; then
	echo "$0: micromamba is not on the PATH; install it and run this again" >&2
	exit 1
fi

scripts=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
dir=$(cd "$1" && pwd)
model=${MODEL:-HuggingFaceTB/SmolLM2-1.7B-Instruct}
weights=$dir/${model##*/}
gguf=$weights-q8_0.gguf

# Standard output is for eval alone; everything else goes to standard error.
exec 3>&1 1>&2

conda_install() {
	prefix=$1
	shift
	[ -e "$prefix/.installed" ] && return
	micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
	touch "$prefix/.installed"
}

print_export() {
	printf "export %s='%s'\n" "$1" "$(printf %s "$2" | sed "s/'/'\\\\''/g")" >&3
}

conda_install "$dir/server" llama.cpp=9222

if [ ! -e "$gguf" ]; then
	# Newer packages leave the converter out. It is one script, which needs the gguf library of its day.
	conda_install "$dir/converter" --no-deps llama.cpp=5649
	conda_install "$dir/python" python=3.12 gguf=0.17.1 pytorch-cpu transformers sentencepiece

	"$dir/python/bin/hf" download "$model" --local-dir "$weights" \
		--include '*.json' --include '*.jinja' --include '*.txt' --include '*.model' --include 'model*.safetensors'
	"$dir/python/bin/python" "$dir/converter/bin/convert_hf_to_gguf.py" "$weights" \
		--outtype q8_0 --outfile "$gguf.part"
	mv "$gguf.part" "$gguf"
fi

print_export CC4U_LLAMA_SERVER "$dir/server/bin/llama-server"
print_export CC4U_LLAMA_MODEL "$gguf"
case $model in
*/SmolLM2-*) print_export CC4U_LLAMA_TEMPLATE "$scripts/smollm2-tools.jinja" ;;
*) echo "unset CC4U_LLAMA_TEMPLATE" >&3 ;;
esac

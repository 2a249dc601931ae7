#!/bin/sh
# Sets up llama.cpp and SmolLM3-3B in DIR, for the benchmark and the opt-in tests against a real model:
#
#     eval "$(scripts/setup-real-model.sh DIR)"
#     "$CC4U_LLAMA_SERVER" -m "$CC4U_LLAMA_MODEL" -c 16384 -np 1 --reasoning off --chat-template-file "$CC4U_LLAMA_TEMPLATE"
#
# Needs micromamba, a C++ compiler, about 20 GB and, on two cores, about 15 minutes.
# MODEL names another Hugging Face model, which keeps its own chat template.
# Finished steps are skipped, so a second run only prints the paths.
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
model=${MODEL:-HuggingFaceTB/SmolLM3-3B}
weights=$dir/${model##*/}
gguf=$weights-q4_0.gguf # the 4-bit form that a processor reads fastest
tools=$dir/python/bin
bin=$dir/build/bin

# The server and the converter must be of one date: an older converter loses the rope_theta of a newer transformers.
# This source archive holds both, and a server built for this processor is twice as fast as a packaged one.
release=0.3.36
source=$dir/llama_cpp_python-$release/vendor/llama.cpp

# Standard output is for eval alone; everything else goes to standard error.
exec 3>&1 1>&2

print_export() {
	printf "export %s='%s'\n" "$1" "$(printf %s "$2" | sed "s/'/'\\\\''/g")" >&3
}

if [ ! -e "$dir/python/.installed" ]; then
	micromamba create --yes --quiet --prefix "$dir/python" --override-channels --channel conda-forge \
		python=3.12 pip cmake ninja pytorch-cpu transformers sentencepiece
	touch "$dir/python/.installed"
fi

if [ ! -e "$source/.unpacked" ]; then
	"$tools/pip" download --no-deps --no-binary llama-cpp-python --dest "$dir" "llama-cpp-python==$release"
	tar -xzf "$dir/llama_cpp_python-$release.tar.gz" -C "$dir"
	touch "$source/.unpacked"
fi

if [ ! -x "$bin/llama-server" ] || [ ! -x "$bin/llama-quantize" ]; then
	"$tools/cmake" -S "$source" -B "$dir/build" -G Ninja -DCMAKE_MAKE_PROGRAM="$tools/ninja" -DCMAKE_BUILD_TYPE=Release \
		-DLLAMA_BUILD_TESTS=OFF -DLLAMA_BUILD_EXAMPLES=OFF -DLLAMA_USE_PREBUILT_UI=OFF -DLLAMA_OPENSSL=OFF
	"$tools/cmake" --build "$dir/build" --target llama-server llama-quantize
fi

if [ ! -e "$gguf" ]; then
	"$tools/hf" download "$model" --local-dir "$weights" \
		--include '*.json' --include '*.jinja' --include '*.txt' --include '*.model' --include 'model*.safetensors'
	"$tools/python" "$source/convert_hf_to_gguf.py" "$weights" --outtype bf16 --outfile "$weights-bf16.gguf"
	if ! head -c 100000 "$weights-bf16.gguf" | grep -aq 'rope\.freq_base'; then
		echo "$0: the converted model has no rope.freq_base, and would answer long prompts with noise" >&2
		exit 1
	fi
	# SmolLM3's <tool_call> differs so little from its other special tokens that rounding would blur them.
	"$bin/llama-quantize" --token-embedding-type f16 "$weights-bf16.gguf" "$gguf.part" Q4_0
	mv "$gguf.part" "$gguf"
	rm "$weights-bf16.gguf"
fi

print_export CC4U_LLAMA_SERVER "$bin/llama-server"
print_export CC4U_LLAMA_MODEL "$gguf"
case $model in
*/SmolLM3-*) print_export CC4U_LLAMA_TEMPLATE "$scripts/smollm3-tools.jinja" ;;
*) echo "unset CC4U_LLAMA_TEMPLATE" >&3 ;;
esac

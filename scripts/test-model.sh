#!/bin/sh
# Runs tests/model against a real, very small model, served by Ollama on loopback.
# The first run downloads Ollama and 270 MB of weights into .tools/. Arguments go to pytest.
set -eu

weights=HuggingFaceTB/SmolLM2-135M-Instruct
tools=$PWD/.tools
ollama=$tools/ollama/bin/ollama
folder=$tools/models/smollm2-135m

if [ ! -x "$ollama" ]; then
    if ! command -v micromamba >/dev/null 2>&1; then
        echo "make test-model needs micromamba, to install Ollama from conda-forge." >&2
        exit 1
    fi
    echo "Installing Ollama into .tools/ollama..."
    micromamba create --yes --quiet --prefix "$tools/ollama" \
        --override-channels --channel conda-forge 'ollama=*=cpu*'
fi

# The Modelfile is written last, so a download that was cut short is taken up again.
if [ ! -f "$folder/Modelfile" ]; then
    echo "Downloading $weights into .tools/models..."
    sh scripts/setup.sh installer
    "$tools/uv/bin/uv" tool run --quiet --from huggingface_hub hf download "$weights" \
        config.json generation_config.json model.safetensors special_tokens_map.json \
        tokenizer.json tokenizer_config.json --local-dir "$folder" >/dev/null
    cat >"$folder/Modelfile" <<'END'
FROM .
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_ctx 4096
PARAMETER num_thread 1
END
fi

port=$(.venv/bin/python -c '
import socket
with socket.create_server(("127.0.0.1", 0)) as free:
    print(free.getsockname()[1])')
export OLLAMA_HOST="127.0.0.1:$port" OLLAMA_MODELS="$tools/models/ollama" OLLAMA_NO_CLOUD=1

# Ollama writes a key under HOME, and the person's own ~/.ollama is to be left alone.
run_ollama() {
    HOME=$tools/models "$ollama" "$@"
}
HOME=$tools/models "$ollama" serve >"$tools/models/ollama.log" 2>&1 &
server=$!
trap 'kill "$server" 2>/dev/null; wait "$server" 2>/dev/null || true' EXIT
trap 'exit 130' INT TERM

tries=0
until run_ollama list >/dev/null 2>&1; do
    tries=$((tries + 1))
    if [ "$tries" -ge 60 ]; then
        echo "Ollama did not start: see .tools/models/ollama.log." >&2
        exit 1
    fi
    sleep 1
done
run_ollama show smollm2-135m >/dev/null 2>&1 || run_ollama create smollm2-135m -f "$folder/Modelfile"

TEST_MODEL_URL="http://$OLLAMA_HOST" TEST_MODEL=smollm2-135m .venv/bin/pytest tests/model -s "$@"

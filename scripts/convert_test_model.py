"""Downloads a SmolLM2 model and writes it as an unquantised GGUF file: convert_test_model.py NAME FILE.

llama.cpp's own converter needs PyTorch, and conda-forge's build does not include it.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
import safetensors
from huggingface_hub import hf_hub_download

FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")

# The writer's method for each number in config.json.
DIMENSIONS = {
    "hidden_size": gguf.GGUFWriter.add_embedding_length,
    "intermediate_size": gguf.GGUFWriter.add_feed_forward_length,
    "max_position_embeddings": gguf.GGUFWriter.add_context_length,
    "num_attention_heads": gguf.GGUFWriter.add_head_count,
    "num_hidden_layers": gguf.GGUFWriter.add_block_count,
    "num_key_value_heads": gguf.GGUFWriter.add_head_count_kv,
    "rms_norm_eps": gguf.GGUFWriter.add_layer_norm_rms_eps,
    "rope_theta": gguf.GGUFWriter.add_rope_freq_base,
}


def add_tokenizer(writer, folder):
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    by_number = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    kinds = [gguf.TokenType.NORMAL] * len(by_number)
    for added in tokenizer["added_tokens"]:
        kinds[added["id"]] = gguf.TokenType.CONTROL
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([by_number[number] for number in range(len(by_number))])
    writer.add_token_types(kinds)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def as_float32(tensor):
    """A bfloat16 is the upper half of a float32."""
    if tensor["dtype"] != "BF16":
        sys.exit(f"Expected bfloat16 weights, not {tensor['dtype']}.")
    upper = np.frombuffer(tensor["data"], "<u2")
    return np.column_stack((np.zeros_like(upper), upper)).view("<f4").reshape(tensor["shape"])


def rotary_order(rows, head_size):
    """Transformers rotates row i of a head with row i + half. llama.cpp wants each such pair side by side."""
    half = head_size // 2
    return [
        head + i + shift for head in range(0, rows, head_size) for i in range(half) for shift in (0, half)
    ]


def add_weights(writer, folder, config):
    names = gguf.TensorNameMap(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    head_size = config["hidden_size"] // config["num_attention_heads"]
    for name, tensor in safetensors.deserialize((folder / "model.safetensors").read_bytes()):
        layer = names[name.removesuffix(".weight")]
        weights = as_float32(tensor)
        if layer.endswith(("attn_q", "attn_k")):
            weights = weights[rotary_order(len(weights), head_size)]
        writer.add_tensor(f"{layer}.weight", weights)


def main(model, target):
    downloads = Path(target).parent / "downloads"
    for name in FILES:
        hf_hub_download(model, name, local_dir=downloads)
    config = json.loads((downloads / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target, "llama")
    for key, add in DIMENSIONS.items():
        add(writer, config[key])
    add_tokenizer(writer, downloads)
    add_weights(writer, downloads, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Has Whisper listen to rulings: `voice_ears.py SOUNDS.npy NAME...` prints JSON for each.

`written` is the names in its transcript, which it makes without knowing who plays. `picked` is
the name that it finds likeliest at the start, as a listener who knows the table would.
"""

import json
import re
import sys

import numpy as np
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor

MODEL = "openai/whisper-base"
OTHER_SPELLINGS = {"anne": "ann"}
PROMPT = "<|startoftranscript|><|en|><|transcribe|><|notimestamps|>"


@torch.inference_mode()
def main(path, *names):
    torch.set_num_threads(1)
    processor = WhisperProcessor.from_pretrained(MODEL)
    model = WhisperForConditionalGeneration.from_pretrained(MODEL)
    prompt = processor.tokenizer.encode(PROMPT, add_special_tokens=False)
    starts = [processor.tokenizer.encode(f" {n}", add_special_tokens=False)[0] for n in names]
    assert len(set(starts)) == len(names)

    for sound in np.load(path):
        at_16_khz = np.fft.irfft(np.fft.rfft(sound), len(sound) // 3) / 3
        features = processor(at_16_khz, sampling_rate=16_000, return_tensors="pt").input_features
        encoded = model.get_encoder()(features)
        logits = model(encoder_outputs=encoded, decoder_input_ids=torch.tensor([prompt])).logits
        picked = names[logits[0, -1, starts].argmax()]
        tokens = model.generate(encoder_outputs=encoded, language="en", max_length=20)
        text = processor.batch_decode(tokens, skip_special_tokens=True)[0].strip()
        words = [OTHER_SPELLINGS.get(word, word) for word in re.findall(r"\w+", text.lower())]
        written = [name for name in names if name.lower() in words]
        print(json.dumps({"text": text, "written": written, "picked": picked}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Prints Whisper's transcript of each sound in a .npy file. It is not told who is playing."""

import sys

import numpy as np
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor

MODEL = "openai/whisper-base"


def main(path):
    torch.set_num_threads(1)
    processor = WhisperProcessor.from_pretrained(MODEL)
    model = WhisperForConditionalGeneration.from_pretrained(MODEL)
    for sound in np.load(path):
        at_16_khz = np.fft.irfft(np.fft.rfft(sound), len(sound) // 3) / 3
        features = processor(at_16_khz, sampling_rate=16_000, return_tensors="pt").input_features
        tokens = model.generate(features, language="en", max_length=100)
        print(processor.batch_decode(tokens, skip_special_tokens=True)[0].strip(), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])

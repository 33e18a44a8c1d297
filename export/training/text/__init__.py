"""The end-to-end model: RoBERTa fine-tuned on transcripts, and the small student that runs on the device."""

# Sound for asr_node to hear.

Origin origin       # The same in every chunk of one stream or recording.
uint32 sample_rate  # In Hz.
uint8 channels      # Samples are interleaved.
int16[] samples     # Signed 16-bit PCM.
bool recording      # True: the chunks up to `last` are one utterance. False: a live stream.
bool last           # Nothing more follows from this origin.

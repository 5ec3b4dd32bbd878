"""The queries, criteria and labels on which local_judge.py measures."""

MEMORY_PHRASES = (
    "agent memory",
    "memory augmented",
    "episodic memory",
    "long term memory",
    "memory bank",
    "working memory",
)
MEMORY_QUERIES = (
    "long-term memory for language model agents",
    "agents that learn from past experience",
    "personalised dialogue that remembers earlier conversations",
    "managing the working context of long-horizon agents",
    "benchmarks of memory in LLM agents",
)
ABSENT_TOPICS = (
    "Studies how ocean warming causes coral reefs to bleach.",
    "Randomised trials of statins for preventing stroke in older adults.",
    "Papers on the trade routes of the Roman empire.",
    "Synthesis of perovskite solar cells with improved stability.",
    "Animal models of depression.",
    "Effects of minimum wage laws on employment.",
)
# Model-written criteria. A paper counts as relevant if its title holds the phrase.
TITLE_TOPICS = {
    "sarcasm": "Detects sarcasm in text or images.",
    "sign language": "Recognises, translates or produces sign language.",
    "unlearning": "Removes the influence of chosen training data from a trained model.",
    "federated": "Federated learning",
    "diffusion model": "Proposes, analyses or applies diffusion generative models.",
    "segmentation": "Segments images, video or point clouds.",
    "reinforcement learning": "Papers that propose or apply reinforcement learning methods.",
    "object detection": "Detects objects in images, video or lidar scans.",
    "robot": "Papers about robots.",
    "transformer": "Studies or uses the transformer architecture.",
}
# The same, but chosen after the design was fixed. Changing the design to suit them spoils that.
UNSEEN_TITLE_TOPICS = {
    "anomaly detection": "Detects anomalies in images, time series, logs or graphs.",
    "quantiz": "Quantizes the weights or activations of neural networks.",
    "speech": "Recognises, synthesises, enhances or translates speech.",
    "distillation": "Proposes or applies knowledge distillation.",
    "tracking": "Tracks objects, people or points in video.",
    "privacy": (
        "Include papers that attack, measure or protect privacy, whether in machine learning,"
        " databases, networks or everyday apps."
    ),
}
# Model-written. Each label is a name, a description, and text found in its headings in the list.
LABELS = {
    "gui-agents": [
        ("mobile", "Agents that operate smartphone apps.", "Mobile"),
        ("web", "Agents that browse and act on websites.", "Web"),
        ("desktop", "Agents that use a desktop computer and its applications.", "Desktop"),
    ],
    "human-motion-generation": [
        ("driven", "Generates motion from text, speech or music.", "Driven"),
        ("editing", "Edits an existing motion.", "Editing"),
        ("style", "Transfers or controls the style of a motion.", "Stylization"),
        ("objects", "Generates a person interacting with objects.", "Human-Object"),
        ("scenes", "Generates a person moving in a 3D scene.", "Human-Scene"),
        ("people", "Generates two or more people interacting.", "Human-Human"),
    ],
    "llm-jailbreaks": [
        ("attacks", "Proposes a new jailbreak attack.", "Jailbreak Attack"),
        ("defences", "Proposes a defence or guard model against jailbreaks.", "Jailbreak Defense"),
        ("evaluation", "Benchmarks, evaluates or analyses jailbreaks.", "Evaluation"),
        ("multi-turn", "Attacks over several turns of a conversation.", "Multi-turn"),
        ("multimodal", "Attacks vision-language models through images.", "Multi-modal"),
    ],
    "multimodal-hallucination": [
        ("evaluation", "Introduces a benchmark, metric or analysis.", "Evaluation"),
        ("mitigation", "Proposes a method that reduces hallucination.", "Mitigation"),
    ],
    "3d-gaussian-splatting": [
        ("dynamic", "Reconstructs scenes that move or deform over time.", "Dynamic"),
        ("diffusion", "Generates 3D content with diffusion models.", "Diffusion"),
        ("avatars", "Models human bodies, heads or hands.", "Avatar"),
        ("slam", "Tracks a camera while building a map.", "SLAM"),
        ("compression", "Reduces storage or memory size.", "Compression"),
        ("meshing", "Extracts surfaces or meshes.", "Meshing"),
        ("editing", "Edits a reconstructed scene.", "Editing"),
        ("segmentation", "Segments a scene into objects.", "Segmentation"),
        ("sparse views", "Reconstructs from only a few images.", "Sparse"),
        ("driving", "Models street scenes for autonomous driving.", "Driving"),
    ],
    "efficient-reasoning": [
        ("latent", "Reasons in continuous hidden states instead of words.", "Latent"),
        ("shortening", "Makes chains of thought shorter.", "Long-to-Short"),
        ("distillation", "Distils reasoning into small models.", "Distillation"),
        ("multimodal", "Reasons over images or video.", "Multimodal"),
        ("surveys", "Reviews the literature.", "Survey"),
        ("self-consistency", "Makes voting over sampled answers cheaper.", "Self-Consistency"),
    ],
    "model-merging": [
        ("continual", "Merges models to avoid forgetting in continual learning.", "Continual"),
        ("federated", "Aggregates the models of clients in federated learning.", "Federated"),
        ("security", "Studies attacks, backdoors or model ownership.", "Adversarial"),
        ("images", "Merges image generation models.", "Image Generative"),
        ("benchmarks", "Introduces a benchmark or data set.", "Benchmark"),
    ],
    "speculative-decoding": [
        ("multimodal", "Speeds up models of images, video or speech.", "Multimodal"),
        ("long context", "Handles very long inputs.", "Long-Context"),
        ("diffusion", "Concerns diffusion language models.", "Diffusion"),
    ],
}
# Added to every topic, so that the fit sees a label that no paper deserves.
ABSENT_LABEL = {"quantum": "Uses a quantum computer."}

# Run it with: litsieve review run agent-memory.yaml
name: agent-memory
question: How do LLM agents store and recall experience?

sets:
  # Keyword channels. Case, hyphens and a plural ending do not count.
  agent-memory: {keyword: [agent memory, agentic memory, memory augmented, memory enhanced]}
  memory-kinds: {keyword: ["episodic memor*", semantic memory, working memory, procedural memory]}
  long-term: {keyword: [long-term memory, persistent memory, long-term conversation, long-term dialogue]}
  memory-parts: {keyword: [memory bank, memory module, memory system, memory mechanism, external memory]}
  memory-work: {keyword: [memory management, memory retrieval, "memory updat*", memory consolidation]}
  experience: {keyword: [past experience, experiential learning, self-evolving agent, skill library]}

  # Semantic channels, for papers that use other words.
  remembering: {semantic: long-term memory for language model agents, k: 2000}
  conversations: {semantic: remembering a user across multi-session conversations with an LLM, k: 2000}
  learning: {semantic: LLM agents that learn from past experience and reuse it on new tasks, k: 2000}
  context: {semantic: managing and compressing the working context of a long-horizon LLM agent, k: 2000}
  latent: {semantic: parametric or latent memory that stores knowledge for a language model, k: 2000}

  candidates:
    union: [agent-memory, memory-kinds, long-term, memory-parts, memory-work, experience,
            remembering, conversations, learning, context, latent]

  relevant:
    screen: candidates
    include: >
      Proposes, evaluates or surveys how an LLM agent stores, updates and recalls memory:
      facts, past experience or working context, across turns or tasks.
    exclude: Memory means hardware memory, or is only mentioned in passing.
  # To look beyond the channels, and learn what may remain, add: swept: {sweep: relevant}
  doubtful: {status: borderline, of: relevant}

  themes:
    classify: relevant
    labels:
      benchmarks: Introduces a benchmark or data set that evaluates memory.
      conversation: Remembers a user across long conversations, for personalised dialogue.
      experience: Learns reusable skills or lessons from past trajectories.
      context: Compresses or manages the working context of a long task.
      graphs: Organises memory as a knowledge graph or a hierarchy.
      security: Studies attacks on memory, poisoning, or privacy leaks.
  benchmarks: {label: benchmarks, of: themes}

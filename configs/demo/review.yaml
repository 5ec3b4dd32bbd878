# The demo's review. Every paper in papers.jsonl is invented, as are its authors and links.
name: demo
question: How do LLM agents store and recall experience?
judge: local
sets:
  phrases: {keyword: [agent memory, long-term memory, "episodic memor*", memory]}
  nearby: {semantic: language model agents that remember and reuse past experience, k: 70}
  candidates: {union: [phrases, nearby]}
  screened:
    screen: candidates
    include: Proposes or evaluates how LLM agents store, recall or forget past conversations and experience.
    exclude: Memory means hardware memory, memory safety or human memory.
  relevant: {sweep: screened}
  doubtful: {status: borderline, of: relevant}
  themes:
    classify: relevant
    labels:
      benchmarks: Introduces a benchmark or data set that evaluates agents.
      forgetting: Forgets, prunes, compresses or consolidates stored entries.
      security: Studies attacks, poisoning, privacy leaks or defences.
      skills: Learns reusable skills or lessons from past trajectories.
  with-code: {filter: relevant, has: [code]}

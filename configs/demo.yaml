# What `jurat demo` asks, by the language of the documents. It asks the same of a user's own files.
en:
  - When may a party terminate the agreement?
  - What is the limit on a party's liability?
  - Which law governs the agreement?
zh:
  - 什么情况下可以解除合同？
  - 逾期付款应当承担什么违约责任？
  - 发生争议时如何解决？
# The side from which the samples are reviewed: the customer in each.
party:
  - Veldmoor Cycles Ltd
  - Ostrava Bay Logistics LLC
  - 杭州栈语软件有限公司
  - 苏州澜栖食品有限公司

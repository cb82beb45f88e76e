version: v2
modules:
  - path: proto
lint:
  use:
    - STANDARD
    - COMMENT_MESSAGE
    - COMMENT_ENUM
    - COMMENT_RPC
    - COMMENT_SERVICE
  except:
    # The services are named for the two roles: Learner and Adversary.
    - SERVICE_SUFFIX
breaking:
  use:
    - FILE

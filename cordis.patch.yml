# The id must differ from those that `attach` writes, as DSH does not boot with one id twice.
- insert:
    - id: plugin-advisor
      name: dsh-plugin-advisor
